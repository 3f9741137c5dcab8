// The buttons for all that can be done now, and the menus that they open.

import { $, input, make } from "./dom.js";

export class Moves {
  /** @type {Choice[]} */
  #choices = [];
  /** @type {string[]} The ids of the menus that are open, outermost first. */
  #opened = [];
  #send;
  #picture;

  /**
   * @param {(press: Press) => unknown} send
   * @param {(card: Card) => HTMLElement} [picture]
   */
  constructor(send, picture) {
    this.#send = send;
    this.#picture = picture;
    $("typing").addEventListener("submit", (event) => {
      event.preventDefault();
      if (input("words").value.trim()) this.#press({ words: input("words").value });
      input("words").value = "";
    });
    // A television's remote has only arrows.
    $("moves").addEventListener("keydown", (event) => {
      const buttons = this.#buttons();
      const at = buttons.indexOf(/** @type {HTMLElement} */ (event.target));
      const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (event.key === "Escape" && this.#opened.length) this.#goBack();
      else if (by && at >= 0) buttons.at((at + by) % buttons.length)?.focus();
    });
  }

  /**
   * @param {Choice[]} choices
   * @param {boolean} wantsNames
   */
  show(choices, wantsNames) {
    $("typing").hidden = !wantsNames;
    $("moves").hidden = choices.length === 0;
    if (JSON.stringify(choices) === JSON.stringify(this.#choices)) return;
    this.#choices = choices;
    this.#draw(false, /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.id);
  }

  #buttons() {
    return [.../** @type {NodeListOf<HTMLElement>} */ ($("moves").querySelectorAll("button[data-id]"))];
  }

  /** @param {Press} press */
  #press(press) {
    if (this.#opened.length) {
      this.#opened = [];
      this.#draw(true);
    }
    this.#send(press);
  }

  #goBack() {
    this.#draw(true, this.#opened.pop());
  }

  /** @param {Choice} choice */
  #button(choice) {
    const face = choice.card && this.#picture ? this.#picture(choice.card) : null;
    face?.setAttribute("aria-hidden", "true");
    const button = make("button", face ? "with-card" : "", face, choice.choices ? `${choice.label}…` : choice.label);
    button.type = "button";
    button.dataset.id = choice.id;
    button.addEventListener("click", () => {
      if (!choice.choices) return this.#press({ button: choice.id });
      this.#opened.push(choice.id);
      this.#draw(true);
    });
    return button;
  }

  /**
   * @param {boolean} takesFocus
   * @param {string} [wanted] The id of the button that should have it.
   */
  #draw(takesFocus, wanted) {
    const hadFocus = takesFocus || this.#buttons().some((each) => each === document.activeElement);
    /** @type {Choice | undefined} */
    let menu;
    for (const [depth, id] of this.#opened.entries()) {
      const inner = (menu?.choices ?? this.#choices).find((each) => each.id === id);
      if (!inner) {
        this.#opened.length = depth;
        break;
      }
      menu = inner;
    }
    const back = make("button", "", "Back");
    back.dataset.id = "back";
    back.addEventListener("click", () => this.#goBack());
    const now = menu?.choices ?? this.#choices.filter((each) => !each.is_standing);
    const standing = this.#choices.filter((each) => each.is_standing);
    $("moves-title").textContent = menu?.label ?? "Your move";
    $("moves-title").classList.toggle("unseen", !menu);
    $("now").replaceChildren(...now.map((each) => this.#button(each)));
    $("standing").replaceChildren(...(menu ? [back] : standing.map((each) => this.#button(each))));
    const buttons = this.#buttons();
    if (hadFocus)
      (buttons.find((each) => each.dataset.id === wanted) ?? buttons[0])?.focus({ preventScroll: !takesFocus });
  }
}
