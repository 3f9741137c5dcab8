// Sends the microphone's sound while it is wanted. If the network is slow, old sound is dropped.

import { Capture } from "./capture.js";
import { post } from "./referee.js";
import { context, isRunning, wakeTheSound } from "./sound.js";

// In blocks of a twentieth of a second. People begin to speak just before they press.
const MOST_WAITING = 24;
const LEAD_IN = 6;
// The browser takes out the referee's own voice. Its other processing would make words harder to recognise.
const WANTED = { echoCancellation: true, noiseSuppression: false, autoGainControl: false, channelCount: 1 };

const capture = new Capture();
/** @type {AudioNode[]} A browser may throw away a node that nothing refers to. */
let nodes = [];
/** @type {Int16Array<ArrayBuffer>[]} */
let waiting = [];
let isSending = false;
let isEnding = false;
let isBusy = false;

/** @returns {DeviceState} */
export function microphoneState() {
  const isDeaf = !isRunning() || (nodes.length > 0 && nodes[0]?.context !== context);
  return capture.state === "on" && isDeaf ? "stopped" : capture.state;
}

export function closeTheMicrophone() {
  capture.close();
  for (const node of nodes) node.disconnect();
  nodes = [];
}

export async function openTheMicrophone() {
  closeTheMicrophone();
  const stream = await capture.open({ audio: WANTED });
  if (!stream) return;
  wakeTheSound();
  await context.audioWorklet.addModule("page/phone/blocks.worklet.js");
  if (stream !== capture.stream) return;
  const source = context.createMediaStreamSource(stream);
  const blocks = new AudioWorkletNode(context, "blocks", { channelCount: 1, channelCountMode: "explicit" });
  blocks.port.onmessage = (event) => {
    waiting = [...waiting, event.data].slice(isSending || isEnding ? -MOST_WAITING : -LEAD_IN);
    send();
  };
  // It gives only silence, but Safari runs no node that leads nowhere.
  source.connect(blocks).connect(context.destination);
  nodes = [source, blocks];
}

/** @param {boolean} isWanted */
export function sendSound(isWanted) {
  isEnding = !isWanted && (isSending || isEnding);
  isSending = isWanted;
  send();
}

async function send() {
  if (isBusy || !(isEnding || (isSending && waiting.length))) return;
  const sound = new Blob(waiting, { type: "application/octet-stream" });
  const path = `sound?rate=${context.sampleRate}${isEnding ? "&last" : ""}`;
  [waiting, isEnding, isBusy] = [[], false, true];
  await post(path, sound);
  isBusy = false;
  send();
}
