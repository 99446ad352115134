// The types that the page's modules share.

/** From "a1" to "h8". */
type Square = string;

/** The fields and the result of each request that is answered at once, by its name. */
type Queries = {
  [Name in Query["ask"]]: {
    fields: Omit<Extract<Query, { ask: Name }>, "ask">;
    result: Extract<Answer, { ask: Name }>["result"];
  };
};

/** A description of an element, which dom.js makes real. */
interface VNode {
  tag: string;
  props: Props;
  children: (VNode | string)[];
}

type Child = VNode | string | number | false | null | undefined | Child[];

/** Attributes, event handlers named as `onclick`, and a few special names. */
interface Props {
  /** Ties an element to its place among its siblings. */
  key?: string | number;
  /** Called with the element after each drawing. */
  after?: (element: HTMLElement) => void;
  [name: string]: unknown;
}

/** A sign on a square. */
interface Sign {
  kind: "best" | "mistake" | "blunder" | "wrong";
  /** What a screen reader says. */
  label: string;
}

/** A tinted square, which a reason or a lesson is talking about. */
interface Highlight {
  tone: "good" | "bad" | "neutral";
  /** What a screen reader says, such as "stable disc". */
  label: string;
  /** Up to four characters to write on the square, such as "3" or "41%". */
  text?: string;
}

/** What an activity puts on the screen. */
interface Scene {
  frame: Frame;
  /** The game that is shown, with its later moves too. */
  game: Game;
  /** How many of the game's moves lead to `frame`. */
  ply: number;
  values?: MoveValue[];
  signs?: Record<Square, Sign>;
  highlights?: Record<Square, Highlight>;
  /** How the legal moves are shown: as dots, or also with the discs that they would flip. */
  guide?: "dots" | "flips";
  /** Milliseconds left. */
  clocks?: Record<Side, number> | null;
  /** The side for which the engine is choosing a move. */
  thinking?: Side | null;
  onSquare?: (square: Square) => void;
  /** Goes to the position after so many of the game's moves. */
  goTo?: (ply: number) => void;
  controls: Child;
  panel: Child;
  /** The panel matters more than the board, so a phone begins with the sheet drawn up. */
  isList?: boolean;
}

type View = "play" | "analyse" | "review" | "explore" | "practise";

/** The game on the board in Analyse, Review and Explore, with its variations. */
interface Study {
  header: Omit<Game, "moves">;
  /** Each variation from the first move on. The first is the main line. */
  lines: Square[][];
  line: number;
  ply: number;
}

interface GameSetup {
  side: Side;
  /** As in "skill 3" or "level 12". */
  opponent: string;
  /** Minutes and seconds of increment as in "3+2", or empty. */
  clock: string;
  /** "standard", "random", "board" or an opening's name. */
  opening: string;
}

interface Match {
  setup: GameSetup;
  /** None until a random opening has been drawn. */
  game: Game | null;
  clocks: Record<Side, number> | null;
}

/** A mistake, kept to be tried again. */
interface Drill {
  before: Game;
  played: Square;
  best: Square;
}

interface Practice {
  kind: "puzzles" | "drills";
  empties: number;
  fromLoaded: boolean;
  puzzle: Game | null;
  /** The moves made so far in the puzzle. */
  moves: Square[];
  solved: number;
  /** The one in hand is first. */
  drills: Drill[];
}

interface Preferences {
  view: View;
  theme: "light" | "dark" | null;
  /** Quarter turns of the board, clockwise. */
  turns: number;
  reviewLevel: number;
}

/** What survives a reload. */
interface Work {
  preferences: Preferences;
  study: Study;
  match: Match;
  practice: Practice;
  /** The last finished review, and the request that it answers. */
  review: { key: string; review: Review } | null;
}
