// Shows what the table's phone is doing, and how to aim it.

import { write } from "../shared/dom.js";
import { openTheMicrophone } from "./microphone.js";

/** @type {Record<string, string>} */
const DOING = { camera: "watching", microphone: "listening", speaker: "speaking" };
let wasMuted = false;

/** @param {Own} own */
export function drawTable({ doing = [], aim = "", is_muted = false }) {
  const parts = new Intl.ListFormat("en-GB").format(doing.map((part) => DOING[part] ?? part));
  write("doing", parts ? `This phone is ${parts}.` : "This phone is standing by.");
  write("aim", doing.includes("camera") ? aim : "");
  // After a lock, a microphone may give only zeros until it is asked for again.
  if (is_muted && !wasMuted) openTheMicrophone().catch(() => {});
  wasMuted = is_muted;
}
