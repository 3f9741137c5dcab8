// Lays buttons out as large as they can be in the room that there is. Too many go on pages, and never off the screen.

import { make } from "../shared/dom.js";
import { fill, ownTile } from "./buttons.js";
import { fitTheWords, isSingle, rem } from "./room.js";

/** @typedef {import("./buttons.js").Tile} Tile */
/** @typedef {{wide: number, high: number}} Size */

const SMALLEST_PIXELS = 30;
const LONG_LABEL = 24;
// How much wider each card behind the first makes a fan.
const SPREAD = 0.4;
// In lines of text: the least that each kind needs, and the most that it has any use for.
const KINDS = {
  card: { least: { wide: 1.6, high: 1.8 }, most: { wide: 7, high: 9.5 }, shape: 0.76 },
  picture: { least: { wide: 3.1, high: 2.9 }, most: { wide: 14, high: 12.5 }, shape: 1.15 },
  row: { least: { wide: 11, high: 2.7 }, most: { wide: 30, high: 4.2 }, shape: 6 },
};

/**
 * @param {number[]} widths
 * @param {number} columns
 */
function rowsFor(widths, columns) {
  let [rows, used] = [1, 0];
  for (const width of widths)
    [rows, used] = used && used + width > columns + 0.001 ? [rows + 1, width] : [rows, used + width];
  return rows;
}

/**
 * The number of columns that makes them largest.
 * @param {number[]} widths In columns.
 * @param {Size} room
 * @param {{least: Size, most: Size, shape: number}} kind In pixels.
 */
function bestGrid(widths, room, { least, most, shape }) {
  const widest = Math.max(1, ...widths);
  const total = widths.reduce((sum, each) => sum + each, 0);
  const stride = widest > 1 ? 0.2 : 1;
  let best = { size: -1, columns: widest, wide: 0, high: 0 };
  for (let columns = widest; columns < Math.max(widest, total) + stride; columns += stride) {
    const wide = Math.min(room.wide / columns, most.wide);
    const high = Math.min(room.high / rowsFor(widths, columns), most.high);
    const cramping = Math.min(1, wide / least.wide, high / least.high);
    const size = Math.min(wide / shape, high) * (cramping < 1 ? cramping / 4 : 1);
    // Of two that are as large, pictures look better side by side, and rows one under another.
    if (size > best.size || (size === best.size && shape < 2)) best = { size, columns, wide, high };
  }
  return best;
}

export class Tiles {
  /** @type {(Tile | HTMLElement)[]} */
  #tiles = [];
  #page = 0;
  #grid = make("div", "grid");
  #pager = make("div", "pager");
  #isAList = false;
  #box;
  columns = 1;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    box.append(this.#grid, this.#pager);
  }

  /**
   * `layOut` must follow, once everything else has taken its room.
   * @param {(Tile | HTMLElement)[]} tiles
   * @param {boolean} isAList Whether long labels may have a row each.
   */
  show(tiles, isAList = false) {
    /** @param {(Tile | HTMLElement)[]} some */
    const keys = (some) => some.map((each) => (each instanceof HTMLElement ? "" : each.key + each.is_lit)).join();
    if (keys(tiles) !== keys(this.#tiles)) this.#page = -1;
    this.#tiles = tiles;
    this.#isAList = isAList;
    this.#box.hidden = tiles.length === 0;
  }

  layOut() {
    const [line, name] = [rem(), this.#kind()];
    const gap = Math.min(0.45 * line, this.#box.clientWidth / 50, 14);
    /** @param {Size} lines */
    const inPixels = ({ wide, high }) => ({
      wide: Math.max(SMALLEST_PIXELS, wide * line) + gap,
      high: Math.max(SMALLEST_PIXELS, high * line) + gap,
    });
    const kind = { ...KINDS[name], least: inPixels(KINDS[name].least), most: inPixels(KINDS[name].most) };
    const whole = { wide: this.#box.clientWidth + gap, high: this.#box.clientHeight + gap };
    /** @param {number} high */
    const roomIn = (high) =>
      Math.max(1, Math.floor(whole.wide / kind.least.wide)) * Math.max(1, Math.floor(high / kind.least.high));
    const [first] = this.#tiles;
    // Yes and no belong together, however little room there is.
    const isEitherOr =
      this.#tiles.length <= 3 && !(first instanceof HTMLElement) && ["tick", "give"].includes(first?.icon ?? "");
    const atOnce = isSingle() && name !== "card" ? (isEitherOr ? 2 : 1) : 0;
    const isPaged = this.#tiles.length > (atOnce || roomIn(whole.high));
    const pager = isPaged ? Math.min(whole.high / 3, Math.max(SMALLEST_PIXELS + gap, Math.min(2.4 * line, 72))) : 0;
    const each = !isPaged ? this.#tiles.length : atOnce || roomIn(whole.high - pager);

    const behind = this.#tiles.slice(0, each).map(cardsBehind);
    const spread = this.#box.id === "hand" && 2 * each <= roomIn(whole.high) ? SPREAD : 0;
    const widths = behind.map((count) => 1 + spread * count);
    let { columns, wide, high } = bestGrid(widths, { ...whole, high: whole.high - pager }, kind);
    if (name !== "row" && !isSingle())
      [wide, high] = [Math.min(wide, high * kind.shape * 2), Math.min(high, (wide / kind.shape) * 1.35)];
    const sizes = { wide: wide - gap - 0.5, high: high - gap, between: gap, across: wide * columns - gap, pager };
    for (const [part, pixels] of Object.entries(sizes)) this.#box.style.setProperty(`--${part}`, `${pixels}px`);
    this.#box.style.setProperty("--spread", String(spread));
    this.#box.classList.toggle("sideways", wide > 2.1 * high);
    this.columns = columns;
    this.#turnTo(this.#page, Math.max(1, each));
  }

  /** @returns {keyof typeof KINDS} */
  #kind() {
    const labels = this.#tiles.flatMap((each) => (each instanceof HTMLElement || each.is_wordless ? [] : [each.label]));
    if (labels.length === 0) return "card";
    return this.#isAList && labels.some((each) => each.length > LONG_LABEL) ? "row" : "picture";
  }

  /**
   * @param {number} page Below zero, it is the one with the hint.
   * @param {number} each
   */
  #turnTo(page, each) {
    const pages = Math.ceil(this.#tiles.length / each);
    const lit = this.#tiles.findIndex((tile) => !(tile instanceof HTMLElement) && tile.is_lit);
    this.#page = Math.max(0, Math.min(page < 0 ? Math.floor(lit / each) : page, pages - 1));
    fill(this.#grid, this.#tiles.slice(this.#page * each, (this.#page + 1) * each));
    for (const tile of this.#grid.children)
      if (tile instanceof HTMLElement) tile.style.setProperty("--behind", String(cardsBehind(tile)));
    /** @param {number} by */
    const turn = (by) => () => {
      this.#turnTo((this.#page + by + pages) % pages, each);
      fitTheWords();
    };
    const place = make("span", "fit", `${this.#page + 1}/${pages}`);
    const [before, after] = [ownTile("Previous buttons", "back", turn(-1)), ownTile("More buttons", "arrow", turn(1))];
    fill(this.#pager, pages > 1 ? [{ ...before, is_wordless: true }, place, { ...after, is_wordless: true }] : []);
    this.#pager.hidden = pages <= 1;
  }
}

/** @param {Tile | HTMLElement} tile */
function cardsBehind(tile) {
  return Math.max(
    0,
    (tile instanceof HTMLElement ? tile.querySelectorAll(".card").length : (tile.cards?.length ?? 0)) - 1,
  );
}
