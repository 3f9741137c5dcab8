// A television's remote has only arrows. Left and right go through everything in turn, and up and down go by place.

import { $ } from "../shared/dom.js";

const SIDEWAYS_COST = 3;
let isByKey = false;

function reachable() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("button:enabled, input, [tabindex]"));
  return [...all].filter((each) => {
    const isWorthIt = each.matches("button, input") || each.scrollHeight > each.clientHeight + 1;
    return isWorthIt && each.offsetParent && getComputedStyle(each).visibility === "visible";
  });
}

/** @param {HTMLElement[]} all */
const first = (all) => all.find((each) => each.closest("#menu, #panels, #dock")) ?? all[0];

/**
 * @param {HTMLElement} from
 * @param {HTMLElement[]} all
 * @param {number} down One, or minus one.
 */
function nearest(from, all, down) {
  const here = from.getBoundingClientRect();
  const costs = all.map((each) => {
    const there = each.getBoundingClientRect();
    const ahead = down > 0 ? there.top - here.bottom : here.top - there.bottom;
    const aside = Math.abs(there.x + there.width / 2 - here.x - here.width / 2);
    return ahead < -2 ? Number.POSITIVE_INFINITY : ahead * SIDEWAYS_COST + aside;
  });
  return Number.isFinite(Math.min(...costs)) ? all[costs.indexOf(Math.min(...costs))] : undefined;
}

/**
 * Whether the key is for the thing itself: a caret that can move, or words that can scroll.
 * @param {HTMLElement} from
 * @param {number} across
 * @param {number} down
 */
function isItsOwn(from, across, down) {
  if (from instanceof HTMLInputElement)
    return across !== 0 && from.selectionStart !== (across < 0 ? 0 : from.value.length);
  const left = down < 0 ? from.scrollTop : from.scrollHeight - from.clientHeight - from.scrollTop;
  return down !== 0 && !from.matches("button") && left > 1;
}

/** @param {() => void} goBack */
export function followTheArrows(goBack) {
  addEventListener("pointerdown", () => {
    isByKey = false;
  });
  addEventListener("keydown", (event) => {
    isByKey = true;
    const from = /** @type {HTMLElement} */ (document.activeElement);
    const across = { ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0;
    const down = { ArrowDown: 1, ArrowUp: -1 }[event.key] ?? 0;
    if (["Escape", "GoBack", "BrowserBack"].includes(event.key) || (event.key === "Backspace" && from !== $("words")))
      goBack();
    if (!(across || down) || event.altKey || event.metaKey) return;
    const all = reachable();
    if (all.includes(from) && isItsOwn(from, across, down)) return;
    event.preventDefault();
    if (!all.includes(from)) first(all)?.focus();
    else (across ? all.at((all.indexOf(from) + across) % all.length) : nearest(from, all, down))?.focus();
  });
}

/** Whoever is using keys mustn't be left nowhere when their button goes. */
export function keepTheFocus() {
  if (!isByKey) return;
  const all = reachable();
  const now = /** @type {HTMLElement} */ (document.activeElement);
  const isBehindTheSheet = !$("sheet").hidden && !now.closest("#sheet, nav");
  if (isBehindTheSheet || !(all.includes(now) || (now.tabIndex === 0 && now.offsetParent && !now.matches("button"))))
    first(all)?.focus();
}
