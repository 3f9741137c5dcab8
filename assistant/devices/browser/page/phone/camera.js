// Sends the camera's pictures while they are wanted, each only once the last has arrived.

import { $, input } from "../shared/dom.js";
import { Capture } from "./capture.js";
import { post } from "./referee.js";

const LONGEST_SIDE = 1280;
const FRAME_MS = 250;
const QUALITY = 0.8;
const preview = /** @type {HTMLVideoElement} */ ($("preview"));
const canvas = document.createElement("canvas");

export const camera = new Capture();

export async function openTheCamera() {
  const facingMode = input("uses-front-camera").checked ? "user" : "environment";
  preview.srcObject = await camera.open({ video: { facingMode, width: LONGEST_SIDE, height: 720, frameRate: 10 } });
  await preview.play().catch(() => {});
}

/** @returns {Promise<Blob | null>} */
function picture() {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(preview.videoWidth, preview.videoHeight));
  canvas.width = Math.round(preview.videoWidth * scale);
  canvas.height = Math.round(preview.videoHeight * scale);
  canvas.getContext("2d")?.drawImage(preview, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

/** @param {() => boolean} areWanted */
export async function sendPictures(areWanted) {
  for (;;) {
    const pause = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    if (areWanted() && camera.state === "on" && preview.videoWidth) {
      // A browser pauses a video that is hidden, and would go on giving its last frame.
      const jpeg = preview.paused ? await preview.play().catch(() => {}) : await picture();
      if (jpeg) await post("picture", jpeg);
    }
    await pause;
  }
}
