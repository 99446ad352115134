// The JSON of the study crate, which `outflank analyze --json` prints too, and the jobs by name.

interface Reason {
  topic: string;
  text: string;
  /** The squares that show what the better move achieves, and what is wrong with the worse. */
  good: Square[];
  bad: Square[];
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
  /** A sentence on how common a mistake it is. */
  people: string | null;
}

interface Review {
  /** The `key_moves` are indices into `moves`. */
  black: { loss: number; key_moves: number[] };
  white: { loss: number; key_moves: number[] };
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

interface Profile extends Tally {
  player: string;
  loss: number;
  phases: Record<Phase, number>;
  openings: (Tally & { opening: string | null; side: Side; loss: number })[];
  worst: Mistake[];
}

type Goal = "win" | "sound" | { correct: { mistake: string; best: string } };

interface Attempt {
  passed: boolean;
  /** Whether the move is the mistake that the drill was made from. */
  isRepeat: boolean;
  /** The move, and the best play after it. */
  refutation: string[];
  verdict: Verdict;
}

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
