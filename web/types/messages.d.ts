// The messages between the page and its engine, which protocol/src/board implements.

type Side = "X" | "O";
/** From "a1" to "h8". */
type Square = string;

/** A game, without its passes. */
interface Game {
  /** 64 squares and the side to move, unless the game begins at the standard start. */
  start?: string | null;
  moves: Square[];
  black?: string | null;
  white?: string | null;
  event?: string | null;
  date?: string | null;
  /** How many of the first moves the players did not choose. */
  imposed?: number;
  /** The side that ran out of time. */
  timeout?: Side | null;
  /** The record that the game came from. The page only hands it back. */
  source?: string | null;
}

/** A position, after any forced pass. */
interface Frame {
  /** X, O or - for each square from a1 to h8. */
  board: string;
  side: Side;
  last: Square | null;
  /** Whether the other side has just had to pass. */
  passed: boolean;
  /** The legal moves, each with the discs that it flips. */
  legal: Record<Square, Square[]>;
  black: number;
  white: number;
  /** Black's score, once the game is over. */
  final: number | null;
  opening: string | null;
}

/** A move's value in discs, for its player. */
interface MoveValue {
  move: Square;
  score: number;
  kind: "exact" | "estimate" | "book";
}

interface Values {
  /** Best first. */
  moves: MoveValue[];
  /** The best line, with "pass" for each pass. */
  line: string[];
  /** Whether the first move is proven to be the best, as well as its value. */
  proven: boolean;
  depth: number;
  confidence: number;
  empties: number;
  nodes: number;
  seconds: number;
}

interface Reason {
  topic: string;
  text: string;
}

interface Hint extends MoveValue {
  reasons: Reason[];
}

interface Verdict {
  /** A pass has none. */
  number: number | null;
  side: Side;
  move: string;
  score: number;
  best: string;
  loss: number;
  exact: boolean;
  mark: "" | "?" | "??";
  book: boolean;
  imposed: boolean;
  line: string[];
  reasons: Reason[];
}

interface Review {
  black: { loss: number };
  white: { loss: number };
  opening: string | null;
  summary: string[];
  moves: Verdict[];
}

interface Tally {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

type Phase = "opening" | "midgame" | "endgame";
type Mistake = Pick<Verdict, "number" | "side" | "move" | "best" | "loss" | "exact">;

interface PlayerRecord {
  profile: Tally & {
    player: string;
    loss: number;
    phases: Record<Phase, number>;
    openings: (Tally & { opening: string | null; side: Side; loss: number })[];
    worst: Mistake[];
  };
  /** How many games the player has, reviewed or not. */
  total: number;
  /** The game up to each of the worst moves. */
  before: Game[];
}

interface Explored extends Tally {
  opening: string | null;
  moves: (Tally & {
    move: Square;
    mirrors: Square[];
    opening: string | null;
    score: number | null;
  })[];
}

type GameRow = [
  index: number,
  black: string | null,
  white: string | null,
  event: string | null,
  year: number | null,
  result: string | null,
];

interface Hello {
  /** How many games the command line loaded. */
  games: number;
  skill: string | null;
  openings: { name: string; moves: Square[] }[];
}

type Format = "transcript" | "ggf" | "sgf" | "pgn" | "obf" | "csv";

/** Requests that are answered at once: `{ id, ask: NAME, ...fields }`. */
interface Queries {
  hello: { fields: object; result: Hello };
  /** The start, and the position after each move. */
  line: { fields: { game: Game }; result: Frame[] };
  export: { fields: { game: Game; format: Format }; result: string };
  explore: { fields: { game: Game }; result: Explored };
  /** The file's bytes follow the request, after a line feed. Pasted text has an empty name. */
  file: { fields: { name: string }; result: null };
  /** Reads the files sent since the last `open`. More than one game replaces those loaded. */
  open: {
    fields: object;
    result: { count: number; first: Game | null; faults: string[]; faultCount: number };
  };
  games: { fields: { player: string; through: Game | null }; result: GameRow[] };
  game: { fields: { index: number }; result: Game };
}

/** Requests for the engine: `{ id, job: NAME, ...fields }`. Each ends the job before it. */
interface Jobs {
  analyze: { fields: { game: Game }; progress: Values; result: Values };
  solve: { fields: { game: Game }; progress: Values; result: Values };
  hint: { fields: { game: Game }; progress: never; result: Hint };
  choose: {
    fields: {
      game: Game;
      skill?: number;
      level?: number;
      clock?: { left: number; increment: number };
    };
    progress: never;
    result: Square;
  };
  opening: { fields: { seed: number }; progress: never; result: Game };
  review: {
    fields: { game: Game; level: number };
    progress: { share: number; review: Review | null };
    result: Review;
  };
  attempt: {
    fields: { game: Game; square: Square; goal: "win" | "sound" };
    progress: never;
    result: { passed: boolean; verdict: Verdict };
  };
  profile: {
    fields: { player: string; level: number };
    progress: PlayerRecord;
    result: PlayerRecord;
  };
  puzzle: {
    fields: { empties: number; seed: number; loaded: boolean };
    progress: never;
    result: Game;
  };
}

/**
 * While the weights are `loading`, and for good if they fail to (`rough`), the engine searches with
 * its classic evaluator, and has no book and no files. `locked` means that the page has no token.
 */
type EngineStatus = "connecting" | "loading" | "ready" | "rough" | "locked" | "gone";

interface Reply {
  id?: number;
  status?: EngineStatus;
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
