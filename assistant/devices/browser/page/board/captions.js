// Shows what was heard and said, and has a screen reader announce each reply once.

import { $, make } from "../shared/dom.js";
import { icon } from "./art.js";
import { celebrate } from "./motion.js";
import { isSingle } from "./room.js";

const MOST_ANNOUNCEMENTS = 30;
const MOODS = { win: "trophy", book: "star", right: "star", wrong: "question" };
let announced = { run: "", number: 0 };

/** @param {Board} view */
export function drawCaptions({ captions, run, standing }) {
  const latest = captions.at(-1);
  const spoken = captions.findLast((each) => each.said);
  const said = latest?.said || standing || spoken?.said || "";
  $("heard").textContent = latest?.heard ? `Heard: “${latest.heard}”` : "";
  // The question comes last.
  $("said").textContent = isSingle() ? (said.split(/(?<=[.!?]) /).at(-1) ?? "") : said;
  $("mood").replaceChildren(icon(latest?.cheer ? MOODS[latest.cheer] : "fish"));
  const lines = captions.map((each) => [each.heard && `“${each.heard}”`, each.said].filter(Boolean).join(" "));
  $("history").replaceChildren(...lines.reverse().map((text) => make("li", "", text)));
  $("history").setAttribute("start", String(latest?.number ?? 0));
  // A page that has just opened, or that finds a new game, announces only the latest.
  const since = announced.run === run ? announced.number : (spoken?.number ?? 1) - 1;
  const news = captions.filter((each) => each.number > since && each.said);
  $("announcer").append(...news.map((each) => make("p", "", each.said)));
  while ($("announcer").childElementCount > MOST_ANNOUNCEMENTS) $("announcer").firstChild?.remove();
  celebrate(news.at(-1)?.cheer ?? null);
  announced = { run, number: latest?.number ?? 0 };
}
