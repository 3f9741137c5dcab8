// What the referee sends. public_view.py makes a Game, views/board_view.py a Board, and session/phones an Own.

type Card = { rank: string; suit: string | null; name: string; photo: string | null; is_new: boolean };
type Looks = { icon?: string; characters?: string[]; cards?: Card[]; count?: number };
type Choice = Looks & {
  id: string;
  key: string;
  label: string;
  place: "main" | "hand" | "small" | "tool";
  is_wordless?: boolean;
  is_lit?: boolean;
  is_on?: boolean;
  is_a_menu?: boolean;
  choices?: Choice[];
};
type Caption = { number: number; heard: string; said: string; cheer: "win" | "book" | "right" | "wrong" | null };

type Game = {
  run: string;
  moment: string;
  headline: string;
  captions: Caption[];
  choices: Choice[];
  waiting_for: string | null;
  wants_names: boolean;
  has_camera: boolean;
  is_done: boolean;
};

type Book = { card: Card; scores: boolean; is_unsure: boolean; button: Choice | null };
type Play = {
  score: string;
  score_words: string;
  is_unsure: boolean;
  hand: string;
  held: number | null;
  badge: { words: string; icon: string } | null;
  rulings: { words: string; in_full: string }[];
  books: Book[];
  button: Choice | null;
  score_button: Choice | null;
};
type Seat = { name: string; character: string; play: Play | null };
type Move = {
  number: number;
  kind: "ask" | "give" | "fish" | "lucky" | "book";
  from: string | null;
  to: string | null;
  cards: (Card | null)[];
  is_unsure: boolean;
};
type Lesson = {
  step: number;
  steps: number;
  words: string;
  things: string[];
  asker: string | null;
  wanted: Card | null;
  wanted_thing: string | null;
  scores: { character: string; score: number }[];
};
type Board = Game & {
  step: number;
  screen: "page" | "lesson" | "counting" | "sitting_down" | "game" | "practice";
  standing: string;
  characters: string[];
  wanted: Card | null;
  is_unsure: boolean;
  turn_button: Choice | null;
  moves_button: Choice | null;
  seats: Seat[];
  stock: { name: string; count: string; is_empty: boolean } | null;
  moves: Move[];
  cards: Card[];
  lesson: Lesson | null;
  page: { name: string; notes: string[]; square: string | null } | null;
  is_won: boolean;
};

type Press = { button: string } | { words: string };
type HeldCard = { rank: string | null; suit: string | null; name: string };
type DeviceState = "off" | "on" | "refused" | "stopped";
type Order = { play: string; rate: number } | { hush: true };

type Own = {
  part: "none" | "table" | "seat";
  seats: { name: string; is_taken: boolean }[];
  notice?: string;
  sends_pictures?: boolean;
  sends_sound?: boolean;
  is_muted?: boolean;
  doing?: string[];
  aim?: string;
  seat?: string;
  hand?: HeldCard[];
  is_in_order?: boolean;
  whisper?: { number: number; words: string };
};

// An audio worklet's own globals.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
