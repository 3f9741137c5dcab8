// The size of the text and the colours.

import { $ } from "./dom.js";
import { recalled, remember } from "./stored.js";

const SIZES = [100, 125, 150, 200, 250, 300, 400];

export function offerLooks() {
  const themes = [...$("themes").querySelectorAll("button")];
  let size = SIZES.find((each) => each === Number(recalled("size"))) ?? 100;

  function show() {
    const theme = recalled("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    document.documentElement.dataset.theme = theme;
    for (const each of themes) each.setAttribute("aria-pressed", String(each.dataset.theme === theme));
    document.documentElement.style.setProperty("--size", String(size / 100));
    $("size").textContent = `${size}%`;
  }

  for (const [id, by] of Object.entries({ smaller: -1, bigger: 1 })) {
    $(id).addEventListener("click", () => {
      size = SIZES[SIZES.indexOf(size) + by] ?? size;
      remember("size", String(size));
      show();
      $(id).scrollIntoView({ block: "nearest" });
    });
  }
  for (const each of themes) {
    each.addEventListener("click", () => {
      remember("theme", each.dataset.theme ?? "light");
      show();
    });
  }
  show();
}
