// Draws cards. The rank is giant, and the pips can be counted.

import { drawing, isDrawn, shape, svg } from "./svg.js";

const [WIDTH, HEIGHT] = [100, 140];
// How much of each card shows from behind the next.
const SHOWING = 44;
/** @type {Record<string, number[]>} How many pips are in each row. */
const ROWS = {
  A: [1],
  2: [1, 1],
  3: [1, 2],
  4: [2, 2],
  5: [2, 1, 2],
  6: [3, 3],
  7: [2, 3, 2],
  8: [3, 2, 3],
  9: [3, 3, 3],
  10: [3, 4, 3],
};

/**
 * @param {string} suit
 * @param {number[]} rows
 */
function pips(suit, rows) {
  const step = Math.min(88 / Math.max(...rows), 84 / rows.length, 70);
  return rows.flatMap((count, row) =>
    Array.from({ length: count }, (_, at) =>
      shape(suit, 50 + step * (at - count / 2 + 0.06), 91 + step * (row - rows.length / 2 + 0.06), step * 0.88),
    ),
  );
}

/**
 * Long words are squeezed to fit.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {number} room
 */
function writing(text, x, y, size, room) {
  const squeezed = text.length * size * 0.68 > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : null;
  return svg("text", { x, y, "font-size": size, ...squeezed }, text);
}

/** @param {Card} card */
function marks({ rank, suit, photo }) {
  if (photo) return [svg("image", { href: photo + location.search, x: 5, y: 5, width: 90, height: 130 })];
  if (suit) {
    const rows = ROWS[rank];
    const middle = rows ? pips(suit, rows) : [shape(`court-${rank}`, 9, 50, 82), shape(suit, 62, 12, 28)];
    return [writing(rank, 26, 42, 42, 38), ...middle];
  }
  if (rank.length <= 2) return [writing(rank, 50, 98, 76, 84)];
  const name = rank.toLowerCase();
  return [shape(isDrawn(name) ? name : "fish", 12, 12, 76), writing(rank, 50, 120, 24, 88)];
}

/** @param {Card | null} card None is face down. */
function face(card) {
  const isRed = ["hearts", "diamonds"].includes(card?.suit ?? "");
  const edge = svg("rect", { x: 2, y: 2, width: WIDTH - 4, height: HEIGHT - 4, rx: 11 });
  const colour = card ? (isRed ? "red" : "black") : "back";
  return svg(
    "g",
    { class: `card ${colour}${card?.is_new ? " new" : ""}` },
    edge,
    ...(card ? marks(card) : [shape("fish", 15, 35, 70)]),
  );
}

/** @param {(Card | null)[]} cards */
export function fan(cards) {
  const showing = cards[0] ? SHOWING : SHOWING / 2;
  const width = WIDTH + showing * (cards.length - 1);
  const faces = cards.map((card, at) => svg("g", { transform: `translate(${showing * at})` }, face(card)));
  const star = cards.some((card) => card?.is_new)
    ? [svg("g", { class: "sparkle" }, shape("star", width - 26, -18, 42))]
    : [];
  return drawing("cards", width, HEIGHT, ...faces, ...star);
}

/**
 * One that is looked at, and so has a name for a screen reader.
 * @param {Card[]} cards
 */
export function namedFan(cards) {
  const whole = fan(cards);
  whole.removeAttribute("aria-hidden");
  whole.setAttribute("role", "img");
  whole.setAttribute("aria-label", cards.map((each) => each.name + (each.is_new ? ", new" : "")).join(". "));
  return whole;
}
