// Draws the players, their books, the stock, and a hand or a lesson's pictures.

import { $, make } from "../shared/dom.js";
import { card, shape } from "./cards.js";

/**
 * @param {Player} player
 * @param {Player} [before]
 */
function seat(player, before) {
  const books = player.books.map((book, place) => {
    const face = card(book);
    face.classList.toggle("unscored", !book.scores);
    face.classList.toggle("new", before !== undefined && place >= before.books.length);
    return make("li", "", face);
  });
  const score = make("p", "score", make("b", "", String(player.score)), ` ${player.score_word}`);
  return make(
    "li",
    player.badge ? "seat active" : "seat",
    make("div", "top", make("h3", "", player.name), score),
    make("p", "facts", player.badge !== null && make("span", "badge", shape("fish"), player.badge), player.hand),
    books.length > 0 && make("ul", "cards", ...books),
  );
}

/**
 * @param {Game} game
 * @param {Game} [before]
 */
export function drawTable(game, before) {
  const earlier = new Map(before?.players.map((each) => [each.name, each]));
  const seats = game.players.map((player) => seat(player, earlier.get(player.name)));
  if (game.stock) {
    const count = make("p", "", make("b", "", game.stock.count), "left");
    seats.push(
      make("li", "seat stock", make("h3", "", game.stock.name), count, shape("fish", "swimmer"), shape("waves")),
    );
  }
  const isRoomy = game.players.every((each) => each.books.length <= 8 / (game.players.length - 1));
  $("seats").replaceChildren(...seats);
  $("seats").classList.toggle("roomy", isRoomy);
  $("table").hidden = seats.length === 0;
  $("pictures").hidden = !game.pictures;
  $("pictures-title").textContent = game.pictures?.title ?? "";
  const pictures = (game.pictures?.cards ?? []).map(card);
  const shown = pictures.length || !game.is_lesson ? pictures : [shape("fish", "mascot")];
  $("picture-cards").replaceChildren(...shown.map((each) => make("li", "", each)));
}
