// The buttons for all that can be done now, and the menus that they open.

import { $, input, make } from "../shared/dom.js";
import { OpenMenus } from "../shared/menus.js";
import { takeEachTapOnce } from "../shared/taps.js";

export class Moves {
  #menus;
  #drawn = "";

  /** @param {import("../shared/menus.js").Send} send */
  constructor(send) {
    this.#menus = new OpenMenus(send, (menu, choices) => this.#draw(menu, choices));
    takeEachTapOnce($("moves"));
    $("typing").addEventListener("submit", (event) => {
      event.preventDefault();
      if (input("words").value.trim()) send({ words: input("words").value });
      input("words").value = "";
    });
    $("moves").addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#menus.back();
    });
  }

  /**
   * @param {Choice[]} choices
   * @param {boolean} wantsNames
   */
  show(choices, wantsNames) {
    $("typing").hidden = !wantsNames;
    $("moves").hidden = choices.length === 0;
    this.#menus.follow(choices);
  }

  #buttons() {
    return [.../** @type {NodeListOf<HTMLElement>} */ ($("moves").querySelectorAll("button[data-key]"))];
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {() => unknown} act
   */
  #button(key, label, act) {
    const button = make("button", "", label);
    button.type = "button";
    button.dataset.key = key;
    button.addEventListener("click", act);
    return button;
  }

  /**
   * @param {Choice | null} menu
   * @param {Choice[]} choices
   */
  #draw(menu, choices) {
    if (JSON.stringify(choices) === this.#drawn) return;
    this.#drawn = JSON.stringify(choices);
    const focused = this.#buttons().find((each) => each === document.activeElement);
    /** @param {Choice} each */
    const button = (each) =>
      this.#button(each.key, each.is_a_menu ? `${each.label}…` : each.label, () => this.#menus.choose(each));
    const tools = choices.filter((each) => each.place === "tool").map(button);
    $("moves-title").textContent = menu?.label ?? "Your move";
    $("moves-title").classList.toggle("unseen", !menu);
    $("now").replaceChildren(...choices.filter((each) => each.place !== "tool").map(button));
    $("standing").replaceChildren(...(menu ? [this.#button("back", "Back", () => this.#menus.back())] : tools));
    const buttons = this.#buttons();
    if (focused) (buttons.find((each) => each.dataset.key === focused.dataset.key) ?? buttons[0])?.focus();
  }
}
