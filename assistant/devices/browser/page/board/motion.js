// Cards in flight, and confetti. With reduced motion there is neither, and the picture of the last move tells it all.

import { $, make } from "../shared/dom.js";
import { icon } from "./art.js";
import { fan } from "./cards.js";

const FLIGHT_MS = 650;
/** @type {Record<string, number>} */
const PIECES = { right: 10, book: 14, win: 44 };
const wantsNone = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element | null} element */
function middleOf(element) {
  const box = element?.getBoundingClientRect();
  return box?.width
    ? `${box.x + box.width / 2}px ${box.y + box.height / 2}px`
    : `${innerWidth / 2}px ${innerHeight / 3}px`;
}

/**
 * @param {HTMLElement} thing
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function release(thing, frames, timing) {
  $("air").append(thing);
  thing.animate(frames, timing).onfinish = () => thing.remove();
}

/**
 * @param {Board} view
 * @param {Board} [before]
 */
export function flyTheCards(view, before) {
  if (wantsNone.matches || before?.screen !== view.screen) return;
  const news = view.moves.filter((move) => move.number > (before.moves.at(-1)?.number ?? 0) && move.cards.length);
  /** @param {string | null} name */
  const seat = (name) =>
    [...document.querySelectorAll(".seat")].find((each) => each instanceof HTMLElement && each.dataset.player === name);
  /** @param {string | null} name */
  const hand = (name) =>
    view.screen === "practice" && name === view.seats[0]?.name
      ? $("hand")
      : (seat(name)?.querySelector(".icon") ?? null);
  for (const [at, { kind, from, to, cards }] of news.entries()) {
    const stock = $("middle").firstElementChild;
    const [start, end] =
      kind === "book"
        ? [hand(to), seat(to)?.querySelector(".books") ?? null]
        : [from ? hand(from) : stock, to ? hand(to) : stock];
    const flying = make(
      "div",
      kind === "ask" ? "flying carried asked" : "flying",
      fan(cards),
      kind === "ask" && icon("question"),
    );
    const frames = [
      { translate: middleOf(start), scale: 0.5, opacity: 1 },
      { translate: middleOf($("middle")), scale: 1.15, rotate: "8deg", opacity: 1 },
      { translate: middleOf(end), scale: 0.55, opacity: 1 },
    ];
    release(flying, frames, { duration: FLIGHT_MS, delay: at * FLIGHT_MS, easing: "ease-in-out" });
  }
}

/** @param {Caption["cheer"]} cheer */
export function celebrate(cheer) {
  const count = wantsNone.matches ? 0 : (PIECES[cheer ?? ""] ?? 0);
  for (let at = 0; at < count; at++) {
    const [angle, reach] = [
      (2 * Math.PI * at) / count,
      (0.2 + Math.random() * (cheer === "win" ? 0.5 : 0.15)) * Math.max(innerWidth, innerHeight),
    ];
    const [x, y] = [innerWidth / 2, innerHeight / 3];
    const frames = [
      { translate: `${x}px ${y}px`, scale: 0.2, opacity: 1 },
      { opacity: 1, offset: 0.7 },
      { translate: `${x + reach * Math.cos(angle)}px ${y + reach * Math.sin(angle)}px`, rotate: "200deg", opacity: 0 },
    ];
    const piece = make(
      "div",
      "confetti",
      icon(cheer === "win" ? (["star", "fish", "heart", "starfish"][at % 4] ?? "") : "star"),
    );
    release(piece, frames, { duration: cheer === "win" ? 2200 : 900, easing: "ease-out" });
  }
}
