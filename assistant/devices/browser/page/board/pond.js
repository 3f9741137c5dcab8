// The middle of the pond: the stock and a picture of the last move, or a lesson's pictures, or the winner.

import { $, make } from "../shared/dom.js";
import { icon } from "./art.js";
import { fan, namedFan } from "./cards.js";

/** @type {Record<Move["kind"], string>} */
const SIGNS = { ask: "bubble", give: "give", fish: "rod", lucky: "lucky", book: "star" };

/**
 * @param {Board} view
 * @param {Move} move
 */
function lastMove({ seats }, { kind, from, to, cards, is_unsure }) {
  /** @param {string | null} name */
  const character = (name) => seats.find((seat) => seat.name === name)?.character;
  const [giver, taker] = [character(from), character(to)];
  const sign = icon(giver ?? SIGNS[kind]);
  const middle = make(
    "span",
    kind === "ask" ? "carried asked" : "carried",
    cards.length > 0 && fan(cards),
    kind === "ask" && icon("question"),
  );
  const parts = [sign, middle, ...(taker ? [icon("arrow"), icon(taker)] : [])];
  return make("div", is_unsure ? "last-move unsure" : "last-move", ...parts);
}

/** @param {Board} view */
function game(view) {
  const { stock, moves, is_won, characters } = view;
  if (is_won) return [make("div", "winners", icon("trophy"), ...characters.map(icon))];
  const move = view.screen === "counting" ? undefined : moves.at(-1);
  const left = stock && make("p", "", make("span", "unseen", `${stock.name}: `), stock.count);
  const pile =
    stock && make("div", stock.is_empty ? "stock empty" : "stock", icon(stock.is_empty ? "splash" : "stock"), left);
  return [pile ?? make("div", "winners", icon("fish")), ...(move ? [lastMove(view, move)] : [])];
}

/**
 * @param {Board} view
 * @param {Lesson} lesson
 */
function stage(
  { cards, characters: [child = ""] },
  { step, steps, words, things, asker, wanted, wanted_thing, scores },
) {
  const stones = make(
    "div",
    "stones",
    ...Array.from({ length: steps }, (_, at) => make("span", at + 1 < step ? "done" : at + 1 === step ? "here" : "")),
  );
  stones.setAttribute("role", "img");
  stones.setAttribute("aria-label", words);
  /** @param {string} character */
  function actor(character) {
    const wish = wanted ? namedFan([wanted]) : wanted_thing ? icon(wanted_thing) : null;
    const score = scores.find((each) => each.character === character)?.score ?? 0;
    const books = score > 0 && make("span", "won", ...Array.from({ length: score }, () => icon("book")));
    const bubble = character === asker && wish && make("span", "carried asked", wish, icon("question"));
    return make("div", "actor", bubble, books, icon(character));
  }
  const shown = make("div", "shown", ...cards.map((card) => namedFan([card])), ...things.map(icon));
  shown.hidden = shown.childElementCount === 0;
  return [stones, make("div", "stage", actor(child), shown, actor("turtle"))];
}

/** @param {Board} view */
export function drawTheMiddle(view) {
  $("middle").replaceChildren(...(view.lesson ? stage(view, view.lesson) : game(view)));
  const { notes = [], square = null } = view.page ?? {};
  const code = square && Object.assign(make("img", ""), { src: square, alt: "The square to scan" });
  $("notes").replaceChildren(...(code ? [code] : []), make("div", "", ...notes.map((each) => make("p", "", each))));
  $("notes").hidden = notes.length === 0;
}

export function drawTheScenery() {
  $("scenery").append(...["reeds", "reeds", "lily", "lily", "fish"].map(icon));
  $("dock").prepend(make("div", "banks", ...["reeds", "lily", "fish", "reeds"].map(icon)));
}
