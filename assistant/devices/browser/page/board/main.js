// Draws each view that the referee sends, and sends back each press.

import { $, write } from "../shared/dom.js";
import { followEvents } from "../shared/events.js";
import { offerLooks } from "../shared/looks.js";
import { Moves } from "../shared/moves.js";
import { watchTheCamera } from "./aiming.js";
import { drawCaptions } from "./captions.js";
import { card } from "./cards.js";
import { drawTable } from "./table.js";

/** @type {Game | undefined} */
let latest;
const moves = new Moves((press) => {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(press) };
  fetch(`press${location.search}`, request).catch(() => {});
}, card);

/** @param {Game} game */
function draw(game) {
  $("headline").textContent = game.headline;
  $("wanted").replaceChildren(...(game.wanted ? [card(game.wanted)] : []));
  document.body.classList.toggle("lesson", game.is_lesson);
  document.body.classList.toggle("won", game.is_won);
  $("aiming").hidden = !game.has_camera;
  drawTable(game, latest);
  drawCaptions(game);
  moves.show(game.choices, game.wants_names);
  latest = game;
}

offerLooks();
watchTheCamera();
followEvents({
  open: (signal) => fetch(`events${location.search}`, { signal }),
  onView: draw,
  onConnection: (isConnected) =>
    write("offline", isConnected || latest?.is_done ? "" : "I've lost the referee. Trying again…"),
});
