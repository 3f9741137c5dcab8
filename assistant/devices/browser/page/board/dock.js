// The player's hand, and the buttons that are wanted now.

import { $, make } from "../shared/dom.js";
import { OpenMenus } from "../shared/menus.js";
import { icon } from "./art.js";
import { ownTile } from "./buttons.js";
import { namedFan } from "./cards.js";
import { drawThePath } from "./map.js";
import { send } from "./referee.js";
import { isRoomy, isSingle } from "./room.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("./buttons.js").Tile} Tile */

export class Dock {
  #hand = new Tiles($("hand"));
  #now = new Tiles($("now"));
  #small = new Tiles($("small"));
  /** @type {Board | undefined} */
  #view;
  /** @type {Tile[]} */
  #extras = [];
  menus;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.menus = new OpenMenus(send, (menu, choices) => {
      if (this.#view) this.#draw(this.#view, menu, choices);
      onChange();
    });
  }

  /**
   * A menu that was opened for one move is no use for the next.
   * @param {Board} view
   * @param {Tile[]} extras The page's own buttons.
   */
  show(view, extras) {
    if (view.moment !== this.#view?.moment && this.menus.isOpen) this.menus.close();
    [this.#view, this.#extras] = [view, extras];
    this.menus.follow(view.choices.filter((each) => each.place !== "tool"));
  }

  layOut() {
    for (const each of [this.#hand, this.#now, this.#small]) each.layOut();
    drawThePath($("now"), this.#view?.page?.name === "map" && !isSingle() ? this.#now.columns : 0);
  }

  /**
   * @param {Board} view
   * @param {Choice | null} menu
   * @param {Choice[]} choices
   */
  #draw(view, menu, choices) {
    const isTheMap = view.page?.name === "map";
    /** @param {string} place */
    const placed = (place) =>
      choices
        .filter((each) => each.place === place)
        .map((each) => ({ ...each, act: () => this.menus.choose(each), ...(isTheMap ? onTheMap(each, view) : {}) }));
    /** @type {(Tile | HTMLElement)[]} */
    const now = placed("main");
    const back = {
      ...ownTile("Back", "back", () => this.menus.back()),
      cards: menu?.cards,
      characters: menu?.characters,
    };
    const small = menu ? [back] : [...placed("small"), ...this.#extras];
    const isInHand = view.screen === "practice" && !menu && !(isSingle() && now.length);
    const hand = isInHand ? handOf(view.cards, placed("hand")) : [];
    if (!now.length && hand.length && isRoomy() && innerWidth > innerHeight)
      now.push(make("div", "cue", icon("point"), "Tap a card"));
    // A row of its own would leave them too small.
    const isOneList = isSingle() || (view.screen === "page" && !isRoomy() && !isTheMap);
    this.#hand.show(hand);
    this.#now.show(
      isOneList ? [...now, ...small] : now,
      ["history", "unfinished", "settings"].includes(view.page?.name ?? ""),
    );
    this.#small.show(isOneList ? [] : small);
  }
}

/**
 * Her character stands on the lesson that is next.
 * @param {Choice} stop
 * @param {Board} view
 */
function onTheMap(stop, view) {
  if (stop.is_on === undefined) return {};
  return { note: stop.is_on ? "finished" : "not finished", characters: stop.is_lit ? view.characters : [] };
}

/**
 * Cards of a rank lie together. They stay in sight while they can't be played.
 * @param {Card[]} cards
 * @param {Tile[]} buttons
 */
function handOf(cards, buttons) {
  return [...new Set(cards.map((card) => card.rank))].map((rank) => {
    const button = buttons.find((each) => each.cards?.[0]?.rank === rank);
    return (
      button ??
      make("div", "tile resting", make("span", "picture", namedFan(cards.filter((card) => card.rank === rank))))
    );
  });
}
