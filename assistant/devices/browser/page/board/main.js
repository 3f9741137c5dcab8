// Draws each view that the referee sends.

import { $, make, write } from "../shared/dom.js";
import { offerLooks } from "../shared/looks.js";
import { takeEachTapOnce } from "../shared/taps.js";
import { watchTheCamera } from "./aiming.js";
import { followTheArrows, keepTheFocus } from "./arrows.js";
import { icon } from "./art.js";
import { fill } from "./buttons.js";
import { drawCaptions } from "./captions.js";
import { fan } from "./cards.js";
import { Dock } from "./dock.js";
import { flyTheCards } from "./motion.js";
import { drawTheMiddle, drawTheScenery } from "./pond.js";
import { follow } from "./referee.js";
import { fitTheWords, isRoomy, isSingle, measureTheRoom } from "./room.js";
import { drawSeats, layOutTheBooks } from "./seats.js";
import { Sheet } from "./sheet.js";

/** @type {Board | undefined} */
let latest;
let isDrawing = false;
const dock = new Dock(layOut);
const sheet = new Sheet(layOut);
/** @type {Choice} For a screen to which the referee adds no more. */
const MORE = { id: "", key: "more", label: "More", place: "tool", icon: "more", is_a_menu: true, choices: [] };

function layOut() {
  if (isDrawing) return;
  dock.layOut();
  sheet.layOut();
  layOutTheBooks();
  fitTheWords();
  keepTheFocus();
}

/** @param {Choice} choice */
const tile = (choice) => ({ ...choice, act: () => sheet.choose(choice) });

/** @param {Board} view */
function drawTheBanner({ headline, characters, wanted, is_unsure, turn_button }) {
  write("headline", headline);
  $("who").replaceChildren(
    ...characters.slice(0, 3).map(icon),
    ...(is_unsure ? [make("span", "corner", icon("question"))] : []),
  );
  $("wanted").replaceChildren(...(wanted ? [fan([wanted])] : []));
  $("banner").classList.toggle("unsure", is_unsure);
  fill($("turn"), turn_button ? [{ ...tile(turn_button), icon: "pencil", is_wordless: true }] : []);
}

/** @param {Board} view */
function drawTheTools(view) {
  const all = view.choices.filter((each) => each.place === "tool");
  const [home, more = MORE] = ["home", "more"].map((name) => all.find((each) => each.icon === name));
  const own = all.filter((each) => each !== home && each !== more);
  const ofTheGame = view.moves_button ? [...own, view.moves_button] : own;
  const tools = [...ofTheGame.map(tile), ...(isRoomy() ? [sheet.tileFor("typing")] : [])];
  const panels = ["looks", ...(isRoomy() ? [] : ["typing"]), "earlier", ...(view.has_camera ? ["aiming"] : [])].map(
    (name) => sheet.tileFor(name),
  );
  const places = { tools: isSingle() ? [] : tools, home: home ? [tile(home)] : [], more: [tile(more)] };
  for (const [id, some] of Object.entries(places))
    fill(
      $(id),
      some.map((each) => ({ ...each, is_wordless: !isRoomy() })),
    );
  const plays = view.seats.flatMap(({ play }) =>
    play ? [play.button, play.score_button, ...play.books.map((each) => each.button)] : [],
  );
  const roots = [more, ...ofTheGame, view.turn_button, ...plays].flatMap((each) => (each ? [each] : []));
  sheet.show(roots, isSingle() ? [...panels.slice(0, 1), ...tools, ...panels.slice(1)] : panels);
}

/** @param {Board} view */
function draw(view) {
  isDrawing = true;
  measureTheRoom();
  Object.assign(document.body.dataset, { step: view.step, screen: view.screen, page: view.page?.name ?? "" });
  drawTheBanner(view);
  drawSeats(view.seats, (choice) => sheet.choose(choice));
  drawTheMiddle(view);
  drawCaptions(view);
  drawTheTools(view);
  const names = { ...sheet.tileFor("typing"), label: view.page ? "Type a name" : "Type the names" };
  dock.show(view, view.wants_names ? [names] : view.page?.name === "settings" ? [sheet.tileFor("looks")] : []);
  isDrawing = false;
  layOut();
}

/** @param {string} words Why there is nothing to press, or none. */
function showTheLine(words) {
  write("offline", words);
  document.body.classList.toggle("lost", words !== "");
}

offerLooks();
measureTheRoom();
drawTheScenery();
$("sleeper").append(icon("asleep"));
watchTheCamera();
takeEachTapOnce(document.body);
followTheArrows(() => (sheet.isOpen ? sheet.back() : dock.menus.back()));
const redraw = () => latest && draw(latest);
addEventListener("resize", redraw);
$("looks").addEventListener("click", redraw);
follow(
  (view) => {
    showTheLine("");
    draw(view);
    flyTheCards(view, latest);
    latest = view;
  },
  () => {
    showTheLine(
      latest?.is_done
        ? "gofish has closed. To play again, start it on the computer."
        : "I've lost the referee. Trying again…",
    );
    fitTheWords();
  },
);
