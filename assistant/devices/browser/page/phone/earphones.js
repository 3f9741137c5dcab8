// Whether private speech may be played. It needs the player's word, which any change in the sound devices takes back.

import { $, write } from "../shared/dom.js";
import { context, wakeTheSound } from "./sound.js";
import { chime, hush } from "./speaker.js";

// Not every browser tells of a change, so the list is looked at too.
const LOOK_MS = 250;
const STEPS = {
  unchecked: ["Put your earphones in. I won't say your cards until you have.", "Check my earphones"],
  checking: ["If the chime was only in your earphones, press again.", "Only I heard it"],
  confirmed: ["", ""],
};

/** @type {keyof STEPS} */
let step = "unchecked";
let onChange = () => {};

export const hasEarphones = () => step === "confirmed";

/** @param {keyof STEPS} next */
function goTo(next) {
  step = next;
  const [how = "", label = ""] = STEPS[step];
  write("check-how", how);
  write("check", label);
  $("checking").hidden = hasEarphones();
  onChange();
}

export function doubtTheEarphones() {
  if (step === "unchecked") return;
  hush();
  $("announcer").replaceChildren();
  goTo("unchecked");
  $("check").focus();
}

async function soundDevices() {
  const devices = (await navigator.mediaDevices.enumerateDevices()).filter((each) => each.kind !== "videoinput");
  return JSON.stringify(devices.map((each) => [each.deviceId, each.groupId, each.label]));
}

/** @param {() => void} changed */
export function watchEarphones(changed) {
  let known = "";
  onChange = changed;
  goTo("unchecked");
  $("check").addEventListener("click", async (event) => {
    if (step === "unchecked") {
      wakeTheSound();
      chime();
      known = await soundDevices();
      goTo("checking");
    } else if (event.detail < 2) {
      // The second half of a double tap comes before anyone can have heard anything.
      goTo("confirmed");
      $("hear").focus();
    }
  });
  navigator.mediaDevices.addEventListener("devicechange", doubtTheEarphones);
  document.addEventListener("visibilitychange", doubtTheEarphones);
  setInterval(async () => {
    const hasStopped = hasEarphones() && context.state !== "running";
    if (step !== "unchecked" && (hasStopped || known !== (await soundDevices()))) doubtTheEarphones();
  }, LOOK_MS);
}
