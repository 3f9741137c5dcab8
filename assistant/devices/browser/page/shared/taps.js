// One tap is one action. By the second half of a double tap, another button is often under the finger.

import { make } from "./dom.js";

const DOUBLE_TAP_MS = 400;

/** @param {HTMLElement} within */
export function takeEachTapOnce(within) {
  let pressedAt = Number.NEGATIVE_INFINITY;

  /** @param {MouseEvent} event */
  function take(event) {
    if (!(event.target instanceof Element && event.target.closest("button"))) return;
    if (event.detail) {
      // Only that spot is covered, so a quick tap somewhere else still counts.
      const ripple = document.body.appendChild(make("div", "ripple"));
      Object.assign(ripple.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
      ripple.addEventListener("mousedown", (second) => second.preventDefault());
      setTimeout(() => ripple.remove(), DOUBLE_TAP_MS);
    } else if (event.timeStamp - pressedAt < DOUBLE_TAP_MS) {
      event.stopPropagation();
      event.preventDefault();
    } else pressedAt = event.timeStamp;
  }

  within.addEventListener("click", take, { capture: true });
  within.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) pressedAt = Number.NEGATIVE_INFINITY;
    else if (event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
  });
}
