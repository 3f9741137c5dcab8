// Shows a player their own hand in giant print, and the last thing that was said to them in private.

import { $, input, make, write } from "../shared/dom.js";
import { hasEarphones } from "./earphones.js";
import { post } from "./referee.js";

// The selector after each keeps a phone from drawing it as a coloured picture.
/** @type {Record<string, string>} */
const PIPS = { clubs: "♣\uFE0E", diamonds: "♦\uFE0E", hearts: "♥\uFE0E", spades: "♠\uFE0E" };
let drawn = "";
let whispered = 0;

export function offerTheSeat() {
  $("hear").addEventListener("click", () => post("press", { button: "hand" }));
  $("look").addEventListener("click", () => post("press", { button: "look" }));
}

/** @param {HeldCard} card */
function face({ rank, suit, name }) {
  const print = make(
    "span",
    (rank?.length ?? 0) > 2 ? "word" : "",
    rank ?? "?",
    make("span", "suit", PIPS[suit ?? ""] ?? "\u00A0"),
  );
  print.setAttribute("aria-hidden", "true");
  return make("li", "", print, make("span", "unseen", name));
}

/** @param {Own} own */
export function drawSeat({ hand = [], is_in_order, whisper }) {
  $("holding").hidden = hand.length === 0;
  write("hand-title", is_in_order ? "Your cards, from the left" : "Your cards, in no order");
  if (drawn !== JSON.stringify(hand)) $("hand").replaceChildren(...hand.map(face));
  drawn = JSON.stringify(hand);
  write("whisper", whisper?.words ?? "");
  // A screen reader speaks through whatever the phone does, so it waits for the earphones too.
  if (whisper && whisper.number !== whispered && hasEarphones() && input("uses-screen-reader").checked) {
    $("announcer").replaceChildren(make("p", "", whisper.words));
  }
  whispered = whisper?.number ?? 0;
}
