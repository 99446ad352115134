// The package's interface. pack.sh appends web/types/messages.d.ts, which is generated from Rust.

/** Loads the engine, and starts the thread that it searches on. */
export function createEngine(): Promise<Engine>;

/**
 * The rules and the book answer at once. The methods that return a promise run on the engine's
 * thread, one at a time and in the order of the calls.
 */
export interface Engine {
  /** Reads a position. With no argument, it is the standard start. */
  position(from?: PositionLike): Position;
  /** The position after a move such as "f5" or "pass". It throws if the move is illegal. */
  play(position: PositionLike, move: string): Position;
  /** The moves that the opening book knows, best first. */
  book(position: PositionLike): ScoredMove[];
  /** Searches until the first limit is reached, or for a second if none is given. */
  search(position: PositionLike, options?: SearchOptions): Promise<SearchResult>;
  /** Proves the final score under perfect play, however long that takes. */
  solve(position: PositionLike, options?: SolveOptions): Promise<SearchResult>;
  /** A move to play in a game. It follows the book, and varies from one game to the next. */
  choose(position: PositionLike, options?: ChooseOptions): Promise<string>;
  /** Judges each move of a game, which is a list of moves or one record in GGF, SGF or PGN. */
  review(game: string | readonly string[], options?: ReviewOptions): Promise<GameReview>;
  /** Ends the engine's thread, and rejects every call that is waiting for it. */
  close(): void;
}

export type Position = PositionFacts;
export type GameReview = Review;
export type MoveVerdict = Verdict;

/** A position, a board as in "<64 squares> X", or the moves that lead to it, as in "f5d6". */
export type PositionLike = Pick<Position, "board" | "side"> | string | readonly string[];

export interface ScoredMove {
  move: string;
  /** In discs, for the side to move. */
  score: number;
  /** Whether the score is proven. */
  exact: boolean;
}

export interface SearchResult extends ScoredMove {
  /** The best move, and the play that is expected after it. */
  line: string[];
  /** The best move, or with `allMoves` each legal move, best first. */
  moves: ScoredMove[];
  depth: number;
  /** How sure the search was, in percent, of each line that it skipped. */
  confidence: number;
  nodes: number;
  seconds: number;
}

export interface SearchProgress extends SearchResult {
  /** A forecast of how much is done, from 0 to 1, in the last iteration of an exact solve. */
  share: number | null;
  /** The same forecast as a time. */
  secondsLeft: number | null;
}

export interface ReviewProgress {
  /** How much is done, from 0 to 1. */
  share: number;
  /** A draft, once every move has a verdict. */
  review: GameReview | null;
}

export interface Abortable {
  /** Aborting it ends the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
}

export interface SolveOptions extends Abortable {
  /** Values every legal move, which takes longer. */
  allMoves?: boolean;
  /** Called after each iteration, and twice a second during a long one. */
  onProgress?: (progress: SearchProgress) => void;
}

export interface SearchOptions extends SolveOptions {
  /** Looks about this many moves ahead, and to the end of the game once that is near. */
  level?: number;
  /** Looks this many moves ahead and no further. */
  depth?: number;
  seconds?: number;
}

export interface ChooseOptions extends Abortable {
  /** Plays like a person, from 1 (a beginner) to 10. Without it, it plays as well as it can. */
  skill?: number;
  level?: number;
  /** The time on the engine's clock for the rest of the game. */
  secondsLeft?: number;
  /** The seconds that the clock gains with each move. */
  increment?: number;
}

export interface ReviewOptions extends Abortable {
  /** 12 by default. */
  level?: number;
  onProgress?: (progress: ReviewProgress) => void;
}
