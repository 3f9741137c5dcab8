// What the referee sends. public_view.py makes a Game, and session/phones makes an Own.

type Card = { rank: string; name: string; photo: string | null; is_ordinary: boolean };
type Choice = { id: string; label: string; is_standing: boolean; choices?: Choice[]; card?: Card };
type Caption = { number: number; heard: string; said: string };
type Player = {
  name: string;
  score: number;
  score_word: string;
  hand: string;
  badge: string | null;
  books: (Card & { scores: boolean })[];
};

type Game = {
  run: string;
  headline: string;
  wanted: Card | null;
  players: Player[];
  stock: { name: string; count: string } | null;
  pictures: { title: string; cards: Card[] } | null;
  captions: Caption[];
  choices: Choice[];
  waiting_for: string | null;
  wants_names: boolean;
  has_camera: boolean;
  is_lesson: boolean;
  is_won: boolean;
  is_done: boolean;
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
