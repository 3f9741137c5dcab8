// How much there is room for at this size of text, and words that shrink before they would break or be cut off.

import { $ } from "../shared/dom.js";

// In square lines of text, and in lines.
const [ROOMY_AREA, SNUG_AREA] = [1000, 240];
const [ROOMY_HEIGHT, SNUG_HEIGHT] = [30, 17];
const [SHRINKING, MOST_SHRINKS] = [0.9, 16];
// What was said can be scrolled, so it needn't get very small.
const MOST_SHRINKS_IF_SCROLLING = 4;

export const rem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** "roomy" has the whole pond, "snug" a row of scores, and "single" one button at a time. */
export function measureTheRoom() {
  const [width, height] = [innerWidth / rem(), innerHeight / rem()];
  const isSnug = width * height >= SNUG_AREA && height >= SNUG_HEIGHT;
  const room = width * height >= ROOMY_AREA && height >= ROOMY_HEIGHT ? "roomy" : isSnug ? "snug" : "single";
  document.body.dataset.room = room;
}

export const isRoomy = () => document.body.dataset.room === "roomy";
export const isSingle = () => document.body.dataset.room === "single";

/** All are measured together, so the page is laid out only once for each round. */
export function fitTheWords() {
  let tight = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fit"))];
  const said = $("words-said");
  said.style.removeProperty("max-height");
  for (const each of tight) each.style.removeProperty("--fit");
  for (let round = 1; round <= MOST_SHRINKS && tight.length; round++) {
    tight = tight.filter((each) => {
      const mayScroll = each.tabIndex === 0 && !isSingle() && round > MOST_SHRINKS_IF_SCROLLING;
      return each.scrollWidth > each.clientWidth + 1 || (!mayScroll && each.scrollHeight > each.clientHeight + 1);
    });
    for (const each of tight) each.style.setProperty("--fit", String(SHRINKING ** round));
  }
  if (said.scrollHeight > said.clientHeight + 1) {
    const line = Number.parseFloat(getComputedStyle(said).lineHeight);
    said.style.maxHeight = `${Math.max(1, Math.floor(said.clientHeight / line)) * line}px`;
  }
  // The question comes last.
  said.scrollTop = said.scrollHeight;
}
