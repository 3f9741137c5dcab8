// What opens over the table: a grown-up's menus, the typing box, the size and colours, and the camera.

import { $, input } from "../shared/dom.js";
import { OpenMenus } from "../shared/menus.js";
import { fill, ownTile } from "./buttons.js";
import { send } from "./referee.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("./buttons.js").Tile} Tile */

/** @type {Record<string, [string, string]>} Each panel's title and icon. */
const PANELS = {
  typing: ["Type", "keyboard"],
  looks: ["Size and colours", "eye"],
  earlier: ["What was said", "bubble"],
  aiming: ["Camera", "camera"],
};

export class Sheet {
  #tiles = new Tiles($("menu"));
  #panel = "";
  /** @type {Tile[]} */
  #extras = [];
  /** @type {Choice[]} */
  #roots = [];
  /** @type {Element | null} */
  #opener = null;
  #menus;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#menus = new OpenMenus(send, (menu, choices) => {
      const wasOpen = !$("sheet").hidden;
      this.#draw(menu, choices);
      onChange();
      if (wasOpen && !this.isOpen && this.#opener instanceof HTMLElement) this.#opener.focus();
    });
    $("typing").addEventListener("submit", (event) => {
      event.preventDefault();
      if (input("words").value.trim()) send({ words: input("words").value });
      input("words").value = "";
      this.close();
    });
  }

  get isOpen() {
    return this.#menus.isOpen || this.#panel !== "";
  }

  /**
   * @param {Choice[]} roots All that may be opened.
   * @param {Tile[]} extras The page's own buttons, which come first under More.
   */
  show(roots, extras) {
    [this.#roots, this.#extras] = [roots, extras];
    this.#menus.follow(roots);
  }

  layOut() {
    if (this.isOpen) this.#tiles.layOut();
  }

  /** @param {Choice} choice */
  choose(choice) {
    const opener = document.activeElement;
    this.close();
    this.#opener = opener;
    this.#menus.choose(choice);
  }

  /** @param {string} name */
  tileFor(name) {
    const [title = "", picture = ""] = PANELS[name] ?? [];
    return ownTile(title, picture, () => {
      if (!this.isOpen) this.#opener = document.activeElement;
      this.#panel = name;
      this.#menus.follow(this.#roots);
      if (name === "typing") $("words").focus();
    });
  }

  back() {
    const hadAPanel = this.#panel !== "";
    this.#panel = "";
    return hadAPanel ? this.#menus.follow(this.#roots) : this.#menus.back();
  }

  close() {
    this.#panel = "";
    this.#menus.close();
  }

  /**
   * @param {Choice | null} menu
   * @param {Choice[]} choices
   */
  #draw(menu, choices) {
    $("sheet").hidden = !this.isOpen;
    document.body.classList.toggle("covered", this.isOpen);
    $("sheet-title").textContent = PANELS[this.#panel]?.[0] ?? menu?.label ?? "";
    $("panels").hidden = !this.#panel;
    for (const name of Object.keys(PANELS)) $(name).hidden = name !== this.#panel;
    const tiles = choices.map((each) => ({ ...each, act: () => this.#menus.choose(each) }));
    this.#tiles.show(this.#panel || !menu ? [] : menu.icon === "more" ? [...this.#extras, ...tiles] : tiles, true);
    fill($("sheet-back"), [{ ...ownTile("Back", "back", () => this.back()), is_wordless: true }]);
  }
}
