// The button that is held to talk. A screen reader or a keyboard can't hold it, so a tap starts and another ends.

import { $ } from "../shared/dom.js";
import { sendSound } from "./microphone.js";
import { hush } from "./speaker.js";

const TAP_MS = 400;
const TAIL_MS = 150;
const LONGEST_MS = 12000;

export function offerTalking() {
  const button = $("talk");
  let isTalking = false;
  let pressedAt = 0;
  let timer = 0;

  /** @param {boolean} isOn */
  function talk(isOn) {
    isTalking = isOn;
    button.setAttribute("aria-pressed", String(isOn));
    clearTimeout(timer);
    timer = isOn ? setTimeout(() => talk(false), LONGEST_MS) : setTimeout(() => sendSound(false), TAIL_MS);
    if (isOn) {
      hush();
      sendSound(true);
    }
  }

  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    pressedAt = event.timeStamp;
    talk(!isTalking);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    button.addEventListener(ending, (event) => {
      if (isTalking && event.timeStamp - pressedAt > TAP_MS) talk(false);
    });
  }
  button.addEventListener("click", (event) => {
    if (event.detail === 0 && event.timeStamp - pressedAt > TAP_MS) talk(!isTalking);
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
