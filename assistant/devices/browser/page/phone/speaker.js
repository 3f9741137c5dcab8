// Plays the referee's voice, which is made on the laptop, and the chime that earphones are checked with.

import { context } from "./sound.js";

/** @type {AudioScheduledSourceNode | null} */
let playing = null;

export function hush() {
  playing?.disconnect();
  playing = null;
}

/**
 * @param {Float32Array} samples
 * @param {number} rate
 */
function start(samples, rate) {
  hush();
  const source = new AudioBufferSourceNode(context, { buffer: context.createBuffer(1, samples.length, rate) });
  source.buffer?.getChannelData(0).set(samples);
  source.connect(context.destination);
  source.start();
  playing = source;
}

/**
 * @param {string} encoded Sixteen-bit samples, in base 64.
 * @param {number} rate
 */
export function play(encoded, rate) {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  // A context that isn't running would keep it, and play it at some later time.
  if (context.state === "running")
    start(
      new Float32Array(new Int16Array(bytes.buffer)).map((each) => each / 32768),
      rate,
    );
}

export function chime() {
  const rate = 22050;
  const note = rate / 4;
  const samples = new Float32Array(3 * note).map((_, at) => {
    const hertz = 523 * 1.26 ** Math.floor(at / note);
    return 0.3 * Math.sin((2 * Math.PI * hertz * at) / rate) * Math.sin((Math.PI * (at % note)) / note);
  });
  start(samples, rate);
}
