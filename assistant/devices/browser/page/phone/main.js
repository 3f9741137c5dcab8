// Joins the referee, and then is whatever each of its views says.

import { $, write } from "../shared/dom.js";
import { offerLooks } from "../shared/looks.js";
import { sendPictures } from "./camera.js";
import { drawSeats, offerParts } from "./choosing.js";
import { openDevices, uses, watchDevices } from "./devices.js";
import { doubtTheEarphones, hasEarphones, watchEarphones } from "./earphones.js";
import { followEvents } from "./events.js";
import { joined } from "./joining.js";
import { sendSound } from "./microphone.js";
import { Moves } from "./moves.js";
import { rememberOptions } from "./options.js";
import { forgetTheSecret, hasJoined, openEvents, post } from "./referee.js";
import { drawSeat, offerTheSeat } from "./seat.js";
import { hush, play } from "./speaker.js";
import { keepReporting, report, showNotice } from "./status.js";
import { drawTable } from "./table.js";
import { offerTalking } from "./talking.js";

/** @type {Own} */
const NOTHING = { part: "none", seats: [] };
const moves = new Moves((press) => post("press", press));
let own = NOTHING;
let isConnected = false;
let isDone = false;

/** @param {{own: Own, game: Game | null}} view */
function draw({ own: next, game }) {
  const isAnotherPart = next.part !== own.part || next.seat !== own.seat;
  const isSeated = next.part === "seat";
  [own, isDone] = [next, game?.is_done ?? isDone];
  $("choosing").hidden = own.part !== "none" || own === NOTHING;
  $("options").hidden = own.part === "none";
  $("table").hidden = own.part !== "table";
  $("seat").hidden = !isSeated;
  $("preview").hidden = !(isSeated ? own.sends_pictures : own.part === "table");
  document.body.classList.toggle("seated", isSeated);
  document.title = isSeated ? `${own.seat}'s seat: Go Fish` : "Go Fish";
  write("headline", game?.headline ?? "Go Fish");
  write("said", game?.captions.findLast((each) => each.said)?.said ?? "");
  // A press says who spoke, so a seat isn't offered another player's move.
  const isAnothersMove = isSeated && ![null, own.seat].includes(game?.waiting_for);
  moves.show(
    game?.choices.filter((each) => each.place === "tool" || !isAnothersMove) ?? [],
    game?.wants_names ?? false,
  );
  if (isAnotherPart) {
    hush();
    doubtTheEarphones();
    openDevices(own.part);
    $(isSeated ? "check" : "headline").focus();
  }
  if (!isSeated) sendSound(own.sends_sound ?? false);
  drawSeats(own.seats);
  drawTable(own);
  drawSeat(own);
  showNotice(own.notice ?? "");
}

/** @param {Order} order */
function obey(order) {
  const mayPlay = own.part === "seat" ? hasEarphones() : uses("speaker");
  if ("play" in order && mayPlay) play(order.play, order.rate);
  else hush();
}

/** @param {boolean} isSo */
function showConnection(isSo) {
  isConnected = isSo;
  write("offline", isSo ? "" : isDone ? "The game is over." : "I've lost the referee. Trying again…");
  if (!isSo && own.part === "table") sendSound(false);
  // Nothing will come back after the end, so the camera and the microphone are let go.
  if (!isSo && isDone) draw({ own: NOTHING, game: null });
}

/**
 * Resolves if the referee no longer knows this phone.
 * @param {AbortSignal} until
 */
function takePart(until) {
  const membership = new AbortController();
  until.addEventListener("abort", () => membership.abort());
  keepReporting(membership.signal);

  /** @param {AbortSignal} signal */
  async function open(signal) {
    const response = await openEvents(signal);
    if (response.status === 401) {
      forgetTheSecret();
      membership.abort();
    }
    return response;
  }

  return followEvents({ open, onView: draw, onOrder: obey, onConnection: showConnection }, membership.signal);
}

/** @param {AbortSignal} until */
async function run(until) {
  while (!until.aborted) {
    if (!hasJoined()) await joined();
    await takePart(until);
    draw({ own: NOTHING, game: null });
    write("offline", "");
  }
  write("notice", "This phone is playing in another tab. To play here, reload this page.");
}

offerLooks();
rememberOptions();
offerParts();
offerTheSeat();
offerTalking();
watchDevices();
watchEarphones(report);
sendPictures(() => isConnected && own.sends_pictures === true);
// Scanning the code again opens a second tab, and only the newest may be this phone.
const tab = new AbortController();
navigator.locks.request("gofish", { steal: true }, () => run(tab.signal)).catch(() => tab.abort());
