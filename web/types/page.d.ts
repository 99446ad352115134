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

/** Requests for the engine: `{ id, job: NAME, ...fields }`. */
type Jobs = {
  [Name in Task["job"]]: {
    fields: Omit<Extract<Task, { job: Name }>, "job">;
    progress: Extract<JobProgress, { job: Name }>["progress"];
    result: Extract<JobResult, { job: Name }>["result"];
  };
};

/**
 * While the weights are `loading`, and for good if they fail to (`rough`), the engine searches with
 * its classic evaluator, and has no book and no files. `locked` means that the page has no token.
 */
type EngineStatus = "connecting" | "loading" | "ready" | "rough" | "locked" | "gone";

interface Reply {
  id?: number;
  progress?: unknown;
  result?: unknown;
  error?: string;
}

/** A game of the one-file page. */
interface ReviewedGame {
  game: Game;
  frames: Frame[];
  review: Review;
}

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
interface SquareHighlight {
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
  /** The entry that the game is a line of, which is what Share gives. */
  entry?: Entry;
  /** Whether there is no engine, so that nobody is to move. */
  isIdle?: boolean;
  values?: MoveValue[];
  signs?: Record<Square, Sign>;
  highlights?: Record<Square, SquareHighlight>;
  /** How the legal moves are shown: as dots, or also with the discs that they would flip. */
  guide?: "dots" | "flips";
  /** Milliseconds left. */
  clocks?: Record<Side, number> | null;
  /** The side for which the engine is choosing a move. */
  thinking?: Side | null;
  onSquare?: (square: Square) => void;
  /** Goes to the position after so many of the game's moves. */
  goTo?: (ply: number) => void;
  /** What keys such as "ArrowUp" and "Ctrl+Shift+z" do. */
  keys?: Record<string, () => void>;
  controls: Child;
  panel: Child;
  /** The panel matters more than the board, so a phone begins with the sheet drawn up. */
  isList?: boolean;
}

type View =
  "play" | "analyse" | "review" | "explore" | "practise" | "learn" | "repertoire" | "library";

/** Names an entry of the library. */
interface EntryReference {
  id: ItemId;
  /** What the entry is made from until its first edit stores it. */
  seed?: Game;
}

/** The entry on the board in Analyse, Review and Explore, and the user's place in it. */
interface Study extends EntryReference {
  start: string | null;
  /** The line that the arrows step through, from the first move to its end. */
  line: Square[];
  ply: number;
}

/** A position that is being set up. */
interface Draft {
  board: string;
  side: Side;
  brush: Side | "-";
}

interface GameSetup {
  side: Side;
  /** As in "skill 3" or "level 12". */
  opponent: string;
  /** Minutes and seconds of increment as in "3+2", or empty. */
  clock: string;
  /** "standard", "random", "board", an opening's name, or corners as in "handicap 2". */
  opening: string;
  /** The loaded player whose openings the skill plays. */
  like?: string;
  /** Whether the skill of the next game follows from this game's result. */
  isAdaptive?: boolean;
}

/** A game against the engine. Its moves are in the entry `id`, from the user's first move on. */
interface Match {
  id: ItemId;
  setup: GameSetup;
  /** The moves before the user's first. None until a random opening has been drawn. */
  opening: Game | null;
  /** Whether Review should turn to this game. */
  isUnreviewed?: boolean;
}

/** A mistake, kept to be tried again. */
interface Drill {
  before: Game;
  played: Square;
  best: Square;
}

interface QueuedDrill extends Drill {
  /** The lowest comes first. */
  place: number;
  /** Whether the present try has had a wrong move or a look at the answer. */
  wasMissed: boolean;
  /** Until this time in seconds, a drill that was solved is not asked. */
  due?: number;
}

interface Practice {
  kind: "puzzles" | "drills";
  empties: number;
  fromLoaded: boolean;
  difficulty?: Difficulty;
  /** How hard people find the puzzle. */
  puzzleNote?: string;
  puzzle: Game | null;
  /** The moves made so far in the puzzle. */
  moves: Square[];
  /** Whether the puzzle has had a wrong move or a look at the answer. */
  wasMissed?: boolean;
}

interface Preferences {
  view: View;
  theme: "light" | "dark" | null;
  /** Quarter turns of the board, clockwise. */
  turns: number;
  reviewLevel: number;
  /** For the next game. */
  setup: GameSetup;
}

/** Where the user is. It survives a reload. */
interface Work {
  preferences: Preferences;
  study: Study;
  match: Match;
  practice: Practice;
  draft: Draft | null;
}

/** Where the library is kept. protocol/src/board/storage.rs describes each request. */
interface Store {
  location(): Promise<string>;
  list(shelf: Shelf): Promise<StoredItem[]>;
  swap(swap: Swap): Promise<string | null>;
}

/** The text of an item on the shelf "documents". */
interface StoredDocument {
  name: string;
  version: number;
  /** A deleted key stays, with a null value, so that a merge does not bring it back. */
  values: Record<string, { value: unknown; changed: number }>;
}

interface KeptReview {
  /** Tells whether the entry still has the game that was reviewed. */
  key: string;
  level: number;
  review: Review;
}
