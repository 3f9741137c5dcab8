// Which menus are open. The referee makes some only when they are asked for, and afresh after each move.

/** @typedef {(press: Press) => Promise<Response | null>} Send */

export class OpenMenus {
  /** @type {string[]} Their keys, outermost first. */
  #keys = [];
  /** @type {Choice[]} */
  #roots = [];
  /** @type {Map<string, Choice[]>} */
  #fetched = new Map();
  #visits = 0;
  // How many of them are on the screen.
  #depth = 0;
  #send;
  #draw;

  /**
   * @param {Send} send
   * @param {(menu: Choice | null, choices: Choice[]) => void} draw It gets no menu while all are closed.
   */
  constructor(send, draw) {
    this.#send = send;
    this.#draw = draw;
  }

  get isOpen() {
    return this.#keys.length > 0;
  }

  /** @param {Choice[]} roots */
  follow(roots) {
    this.#roots = roots;
    return this.#visit();
  }

  /**
   * Opens a menu, and sends anything else.
   * @param {Choice} choice
   */
  choose(choice) {
    if (choice.is_a_menu) this.#keys = [...this.#keys.slice(0, this.#depth), choice.key];
    else {
      this.#send({ button: choice.id });
      this.#keys = [];
    }
    return this.#visit();
  }

  back() {
    this.#keys.pop();
    return this.#visit();
  }

  close() {
    this.#keys = [];
    this.#fetched.clear();
    return this.#visit();
  }

  async #visit() {
    const visit = ++this.#visits;
    /** @type {Choice | null} */
    let menu = null;
    let choices = this.#roots;
    for (const [depth, key] of this.#keys.entries()) {
      const inner = choices.find((each) => each.key === key);
      const within = inner && (inner.choices ?? this.#fetched.get(inner.id) ?? (await this.#fetch(inner)));
      // If it was refused, the game has moved on, and the view that says so is on its way.
      if (visit !== this.#visits || (inner && !within)) return;
      if (!(inner && within)) {
        this.#keys.length = depth;
        break;
      }
      [menu, choices] = [inner, within];
    }
    if (!menu) this.#fetched.clear();
    this.#depth = this.#keys.length;
    this.#draw(menu, choices);
  }

  /** @param {Choice} menu */
  async #fetch(menu) {
    const response = await this.#send({ button: menu.id });
    if (response?.status === 200) this.#fetched.set(menu.id, await response.json());
    return this.#fetched.get(menu.id);
  }
}
