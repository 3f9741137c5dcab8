// Keeps the right devices open and the screen awake, through a lock, a call or a refusal.

import { $, input } from "../shared/dom.js";
import { camera, openTheCamera } from "./camera.js";
import { closeTheMicrophone, microphoneState, openTheMicrophone } from "./microphone.js";
import { isRunning, wakeTheSound } from "./sound.js";

/** @type {Own["part"]} */
let part = "none";
/** @type {WakeLockSentinel | null | undefined} */
let awake;
let opening = Promise.resolve();

/** @param {"camera" | "microphone" | "speaker"} device */
export const uses = (device) => part === "seat" || (part === "table" && input(`uses-${device}`).checked);

export function deviceStates() {
  /** @type {DeviceState} */
  const speaker = !uses("speaker") ? "off" : isRunning() ? "on" : "stopped";
  return { camera: camera.state, microphone: microphoneState(), speaker };
}

/**
 * Opens whatever is wanted and isn't working, one at a time, since each may ask a question.
 * @param {Own["part"]} [wanted]
 */
export function openDevices(wanted = part) {
  part = wanted;
  if (!uses("microphone")) closeTheMicrophone();
  if (!uses("camera")) camera.close();
  if (part === "none") awake?.release();
  else wakeTheSound();
  opening = opening.then(async () => {
    if (uses("microphone") && microphoneState() !== "on") await openTheMicrophone().catch(() => {});
    if (uses("camera") && camera.state !== "on") await openTheCamera();
    if (part !== "none" && (!awake || awake.released)) awake = await navigator.wakeLock?.request().catch(() => null);
  });
}

export function watchDevices() {
  document.addEventListener("visibilitychange", () => document.hidden || openDevices());
  document.addEventListener("click", () => {
    wakeTheSound();
    if (Object.values(deviceStates()).includes("stopped")) openDevices();
  });
  $("wake").addEventListener("click", () => openDevices());
  $("uses-front-camera").addEventListener("change", () => camera.close());
  $("options").addEventListener("change", () => openDevices());
}
