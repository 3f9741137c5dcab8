// Gathers the microphone's sound into blocks of sixteen-bit samples.

const BLOCK_SECONDS = 0.05;

class Blocks extends AudioWorkletProcessor {
  #block = new Int16Array(Math.round(BLOCK_SECONDS * sampleRate));
  #filled = 0;

  /** @param {Float32Array[][]} inputs */
  process(inputs) {
    for (const sample of inputs[0]?.[0] ?? []) {
      this.#block[this.#filled++] = Math.round(32767 * Math.max(-1, Math.min(1, sample)));
      if (this.#filled === this.#block.length) {
        this.port.postMessage(this.#block);
        this.#filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("blocks", Blocks);
