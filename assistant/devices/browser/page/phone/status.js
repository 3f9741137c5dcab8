// Tells the referee what this phone can do, and its owner what it can't.

import { $, input, write } from "../shared/dom.js";
import { deviceStates } from "./devices.js";
import { hasEarphones } from "./earphones.js";
import { post } from "./referee.js";

const LOOK_MS = 200;
const HEARTBEAT_MS = 1000;

let isOn = false;
let fromTheReferee = "";
let sent = { text: "", at: 0 };
let isBusy = false;

/** @param {string} notice */
export function showNotice(notice) {
  fromTheReferee = notice;
  report();
}

/** @param {boolean} [isLeaving] */
export async function report(isLeaving = false) {
  if (!isOn) return;
  const states = deviceStates();
  const refused = Object.entries(states).flatMap(([device, state]) => (state === "refused" ? [device] : []));
  const advice = `I'm not allowed to use the ${refused.join(" or the ")}. Allow it in the browser's settings, and tap below.`;
  write("notice", fromTheReferee || (refused.length ? advice : ""));
  $("wake").hidden = !Object.values(states).some((state) => state === "refused" || state === "stopped");
  const is_asleep = isLeaving || document.hidden;
  const status = {
    ...states,
    is_asleep,
    has_earphones: hasEarphones(),
    has_a_screen_reader: input("uses-screen-reader").checked,
  };
  const text = JSON.stringify(status);
  // Two at once could arrive in the wrong order, but a page that is going has no time to wait.
  if ((isBusy && !is_asleep) || (text === sent.text && performance.now() - sent.at < HEARTBEAT_MS)) return;
  [sent, isBusy] = [{ text, at: performance.now() }, true];
  await post("status", status);
  isBusy = false;
}

/** @param {AbortSignal} until */
export function keepReporting(until) {
  const timer = setInterval(report, LOOK_MS);
  isOn = true;
  document.addEventListener("visibilitychange", () => report(), { signal: until });
  addEventListener("pagehide", () => report(true), { signal: until });
  until.addEventListener("abort", () => {
    clearInterval(timer);
    isOn = false;
    $("wake").hidden = true;
  });
  report();
}
