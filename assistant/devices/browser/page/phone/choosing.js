// Offers the table's part, and each player's seat.

import { $, make } from "../shared/dom.js";
import { post } from "./referee.js";

let drawn = "";

export function offerParts() {
  $("be-the-table").addEventListener("click", () => post("choose", { part: "table" }));
  $("leave").addEventListener("click", () => post("choose", { part: "none" }));
}

/** @param {Own["seats"]} seats */
export function drawSeats(seats) {
  if (drawn === JSON.stringify(seats)) return;
  drawn = JSON.stringify(seats);
  const buttons = seats.map(({ name, is_taken }) => {
    const button = make("button", "", `I'm ${name}`, is_taken && " (taken)");
    button.addEventListener("click", () => post("choose", { part: "seat", seat: name }));
    return button;
  });
  $("seats").replaceChildren(...buttons);
  $("no-seats").hidden = seats.length > 0;
}
