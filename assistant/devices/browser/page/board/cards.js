// Draws a card, and the shapes that are on it.

import { make } from "../shared/dom.js";

/**
 * @param {string} name
 * @param {string} [className]
 */
export function shape(name, className) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("aria-hidden", "true");
  if (className) svg.setAttribute("class", className);
  svg.append(use);
  return svg;
}

/** @param {Card} card */
export function card({ rank, name, photo, is_ordinary }) {
  if (photo) return Object.assign(make("img", "card photo"), { src: photo + location.search, alt: name });
  const spots = !is_ordinary ? 0 : rank === "A" ? 1 : /^\d+$/.test(rank) ? Number(rank) : 0;
  const isPicture = is_ordinary && ["J", "Q", "K"].includes(rank);
  const art = spots ? Array.from({ length: spots }, () => shape("spot")) : [shape(isPicture ? `face-${rank}` : "fish")];
  const size = art.length === 1 ? "one" : art.length <= 6 ? "few" : "";
  const face = make("span", spots || isPicture ? "card" : "card named", rank, make("span", `art ${size}`, ...art));
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", name);
  return face;
}
