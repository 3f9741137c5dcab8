// Each player's place on the bank: their character, their score, their books, and any ruling against them.

import { $, make } from "../shared/dom.js";
import { icon } from "./art.js";
import { fan, namedFan } from "./cards.js";

// A book that is any narrower is too small to tap, and is reached through its owner.
const NARROWEST_TO_TAP = 30;
const MOST_BACKS = 10;
const [WIDEST, SHAPE, GAP] = [110, 1.4, 4];

/** @typedef {(choice: Choice) => unknown} Open */

/**
 * It is a button only where there is something to put right.
 * @param {Choice | null | undefined} choice
 * @param {Open} open
 * @param {string} className
 * @param {(Node | string | null | false)[]} children
 */
function tappable(choice, open, className, ...children) {
  if (!choice) return make("div", className, ...children);
  const button = make("button", className, ...children);
  button.type = "button";
  button.dataset.key = choice.key;
  button.addEventListener("click", () => open(choice));
  return button;
}

/**
 * @param {Book} book
 * @param {Open} open
 */
function book({ card, scores, is_unsure, button }, open) {
  const mark = !scores ? icon("cross") : is_unsure ? icon("question") : null;
  const className = `book${is_unsure ? " unsure" : ""}${scores ? "" : " unscored"}`;
  return make("li", "", tappable(button, open, className, namedFan([card]), mark && make("span", "corner", mark)));
}

/**
 * @param {Play} play
 * @param {Open} open
 */
function parts({ score, score_words, is_unsure, score_button, hand, held, badge, rulings, books }, open) {
  const numeral = make("span", "fit", is_unsure && score !== "?" ? `${score}?` : score);
  numeral.setAttribute("aria-hidden", "true");
  const points = tappable(
    score_button,
    open,
    is_unsure ? "score unsure" : "score",
    icon("star"),
    numeral,
    make("span", "unseen", score_words),
  );
  const doing = badge && make("span", "badge", icon(badge.icon), badge.words);
  const latest = rulings.at(-1);
  const words =
    latest && make("span", "fit", rulings.length > 1 ? `${latest.words} (+${rulings.length - 1})` : latest.words);
  words?.setAttribute("aria-hidden", "true");
  const inFull = make("span", "unseen", rulings.map((each) => each.in_full).join(" "));
  return [
    points,
    make("p", "facts fit", doing, make("span", "", hand)),
    held ? make("span", "held", fan(Array(Math.min(held, MOST_BACKS)).fill(null))) : null,
    badge ? make("span", "sign", icon(badge.icon)) : null,
    words ? make("p", "ruling", icon("flag"), words, inFull) : null,
    make("ul", "books", ...books.map((each) => book(each, open))),
  ];
}

/**
 * @param {Seat} seat
 * @param {Open} open
 */
function place({ name, character, play }, open) {
  const who = tappable(play?.button, open, "player", icon(character), make("span", "name fit", make("span", "", name)));
  const whole = make(
    "li",
    `seat${play?.badge ? " active" : ""}${play ? "" : " waiting"}`,
    make("div", "", who, ...(play ? parts(play, open) : [])),
  );
  whole.dataset.player = name;
  return whole;
}

/**
 * They go round clockwise, from the near bank.
 * @param {Seat[]} seats
 * @param {Open} open
 */
export function drawSeats(seats, open) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.key;
  const near = Math.floor(seats.length / 2);
  for (const [bank, some] of Object.entries({ near: seats.slice(0, near), far: seats.slice(near) })) {
    $(bank).replaceChildren(...some.map((seat) => place(seat, open)));
    $(bank).hidden = some.length === 0;
    $(bank).style.setProperty("--seats", String(some.length));
  }
  /** @type {HTMLElement | null} */ ($("pond").querySelector(`[data-key="${focused}"]`))?.focus();
}

export function layOutTheBooks() {
  const shelves = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".books"))];
  const widths = shelves.map(({ clientWidth, clientHeight, childElementCount: count }) => {
    const rows = Array.from({ length: count }, (_, at) => at + 1);
    const sizes = rows.map((each) =>
      Math.min(clientWidth / Math.ceil(count / each) - GAP, (clientHeight / each - GAP) / SHAPE),
    );
    return Math.min(WIDEST, Math.max(0, ...sizes));
  });
  for (const [at, shelf] of shelves.entries()) {
    const width = widths[at] ?? 0;
    shelf.style.setProperty("--wide", `${Math.floor(width)}px`);
    for (const button of shelf.querySelectorAll("button")) button.disabled = width < NARROWEST_TO_TAP;
  }
}
