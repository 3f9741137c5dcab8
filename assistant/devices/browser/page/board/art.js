// Makes pictures from the shapes in art/: an icon, a numeral with its dots, and all that a button shows.

import { make } from "../shared/dom.js";
import { fan } from "./cards.js";
import { drawing, shape, svg } from "./svg.js";

const DOTS_IN_A_ROW = 5;

/** @param {string} name */
export const icon = (name) => drawing(`icon ${name}`, 100, 100, shape(name, 0, 0, 100));

/** @param {number} count */
function numeral(count) {
  const [columns, rows] = [Math.min(count, DOTS_IN_A_ROW), Math.ceil(count / DOTS_IN_A_ROW)];
  const step = Math.min(24, 96 / columns, 42 / rows);
  const dots = Array.from({ length: count }, (_, at) => {
    const [column, row] = [at % DOTS_IN_A_ROW, Math.floor(at / DOTS_IN_A_ROW)];
    return svg("circle", {
      cx: 50 + step * (column - (columns - 1) / 2),
      cy: 79 + step * (row - (rows - 1) / 2),
      r: step * 0.4,
    });
  });
  return drawing("numeral", 100, 100, svg("text", { x: 50, y: 52, "font-size": 62 }, String(count)), ...dots);
}

/** @param {Looks} looks */
export function picture({ icon: name, characters = [], cards = [], count }) {
  const parts = [...characters.map(icon), name ? icon(name) : null, cards.length > 0 && fan(cards)];
  return make("span", "picture", ...parts, count !== undefined && numeral(count));
}
