// Remembers each of the phone's tick boxes.

import { $ } from "../shared/dom.js";
import { recalled, remember } from "../shared/stored.js";

export function rememberOptions() {
  for (const box of $("options").querySelectorAll("input")) {
    box.checked = (recalled(box.id) ?? String(box.checked)) === "true";
    box.addEventListener("change", () => remember(box.id, String(box.checked)));
  }
}
