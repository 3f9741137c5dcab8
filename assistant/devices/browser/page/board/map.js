// Joins the lessons up with a winding path.

import { svg } from "./svg.js";

/**
 * @param {HTMLElement} box
 * @param {number} columns None if this isn't the map.
 */
export function drawThePath(box, columns) {
  box.querySelector(".path")?.remove();
  const stops = [.../** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll(".grid > *"))];
  for (const [at, stop] of stops.entries()) {
    const row = Math.floor(at / columns);
    stop.style.order = columns ? String(row % 2 ? (2 * row + 1) * columns - 1 - at : at) : "";
  }
  if (!columns) return;
  const { left, top } = box.getBoundingClientRect();
  const middles = stops
    .map((each) => each.getBoundingClientRect())
    .map((at) => `${at.x + at.width / 2 - left},${at.y + at.height * 0.4 - top}`);
  box.prepend(svg("svg", { class: "path", "aria-hidden": "true" }, svg("polyline", { points: middles.join(" ") })));
}
