// Makes buttons, and keeps those that haven't changed, so that a finger or the focus isn't pulled away from one.

import { make } from "../shared/dom.js";
import { icon, picture } from "./art.js";

/** @typedef {Omit<Choice, "id" | "place"> & {act: () => unknown, note?: string}} Tile */

/** @type {WeakMap<Element, Tile>} */
const tiles = new WeakMap();

/** @param {Tile} tile */
const looksOf = (tile) => JSON.stringify({ ...tile, id: undefined, choices: undefined });

/** @param {Tile} tile */
function button(tile) {
  const words = tile.is_wordless
    ? make("span", "unseen", tile.label)
    : make("span", "label fit", make("span", "", tile.label));
  const element = make("button", tile.is_lit ? "tile lit" : "tile", picture(tile), words);
  element.type = "button";
  element.dataset.icon = tile.icon ?? "";
  element.classList.toggle("wordless", tile.is_wordless === true);
  if (tile.note) element.append(make("span", "unseen", tile.note));
  if (tile.is_on !== undefined && !tile.note) element.setAttribute("aria-pressed", String(tile.is_on));
  if (tile.is_on) element.append(make("span", "corner", icon(tile.note ? "star" : "tick")));
  if (tile.is_lit) element.append(make("span", "pointer", icon("point")));
  element.addEventListener("click", () => tiles.get(element)?.act());
  return element;
}

/**
 * @param {HTMLElement} parent
 * @param {(Tile | Element)[]} wanted
 */
export function fill(parent, wanted) {
  const old = new Map([...parent.children].map((each) => [tiles.get(each)?.key, each]));
  const focused = tiles.get(document.activeElement ?? parent)?.key;
  const elements = wanted.map((tile) => {
    if (tile instanceof Element) return tile;
    const kept = old.get(tile.key);
    const before = kept && tiles.get(kept);
    const element = kept && before && looksOf(before) === looksOf(tile) ? kept : button(tile);
    tiles.set(element, tile);
    return element;
  });
  const hadTheFocus = parent.contains(document.activeElement);
  for (const each of [...parent.children]) if (!elements.includes(each)) each.remove();
  for (const [at, each] of elements.entries())
    if (parent.children[at] !== each) parent.insertBefore(each, parent.children[at] ?? null);
  const again = hadTheFocus && elements.find((each) => tiles.get(each)?.key === focused);
  if (again instanceof HTMLElement) again.focus();
}

/**
 * One of the page's own, which the referee knows nothing of.
 * @param {string} label
 * @param {string} name Of its icon.
 * @param {() => unknown} act
 * @returns {Tile}
 */
export const ownTile = (label, name, act) => ({ key: label, label, icon: name, act });
