// Opens the camera or the microphone, and says how that went.

export class Capture {
  /** @type {MediaStream | null} */
  stream = null;
  /** @type {DeviceState} */
  #failure = "off";
  #attempt = 0;

  /** @returns {DeviceState} */
  get state() {
    const track = this.stream?.getTracks()[0];
    if (!track) return this.#failure;
    return track.readyState === "live" && !track.muted ? "on" : "stopped";
  }

  /** @param {MediaStreamConstraints} wanted */
  async open(wanted) {
    this.close();
    const attempt = this.#attempt;
    try {
      const stream = await navigator.mediaDevices.getUserMedia(wanted);
      if (attempt === this.#attempt) this.stream = stream;
      else for (const track of stream.getTracks()) track.stop();
    } catch (error) {
      const isRefused = error instanceof DOMException && error.name === "NotAllowedError";
      if (attempt === this.#attempt) this.#failure = isRefused ? "refused" : "stopped";
    }
    return attempt === this.#attempt ? this.stream : null;
  }

  close() {
    for (const track of this.stream?.getTracks() ?? []) track.stop();
    this.stream = null;
    this.#failure = "off";
    this.#attempt += 1;
  }
}
