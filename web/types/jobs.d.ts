// The replies of the engine's jobs.

/** A move's value in discs, for its player. */
interface MoveValue {
  move: string;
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
    result: string;
  };
  opening: { fields: { seed: number }; progress: never; result: Game };
  review: {
    fields: { game: Game; level: number };
    progress: { share: number; review: Review | null };
    result: Review;
  };
  attempt: {
    fields: { game: Game; square: string; goal: "win" | "sound" };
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
