// Generated from protocol/src/board. To update: UPDATE_TYPES=1 cargo test -p outflank-protocol --lib

/**
 * The answer to the [`Query`] of the same name.
 */
type Answer = { "ask": "hello", "result": Hello }
| { "ask": "line", "result": Array<Frame> }
| { "ask": "export", "result": string }
| { "ask": "explore", "result": Explored }
| { "ask": "names", "result": Array<Completion> }
| { "ask": "file", "result": null }
| { "ask": "open", "result": Opened }
| { "ask": "loaded", "result": LoadedSummary }
| { "ask": "unload", "result": LoadedSummary }
| { "ask": "games", "result": Array<GameRow> }
| { "ask": "game", "result": Game }
| { "ask": "course", "result": Array<Lesson> }
| { "ask": "judge", "result": Feedback };

type AnswerKind = "move" | "moveOrPass" | "count";

/**
 * The engine's clock, in milliseconds.
 */
type ClockText = { left: number, increment: number, };

type Completion = { name: string, games: number, };

type Explored = {
/**
 * How many of the games reach the position.
 */
games: number, moves: Array<ExploredMove>, };

/**
 * A legal move, with the results of its games for the side that plays it.
 */
type ExploredMove = { move: string, mirrors: Array<string>, opening: string | null, games: number, wins: number, draws: number, losses: number, };

/**
 * What is said of an answer to a problem.
 */
type Feedback = { passed: boolean, text: string,
/**
 * The squares that the text is about.
 */
squares: Array<string>,
/**
 * After a right answer, the moves to show on the board.
 */
moves: Array<string>, };

type Format = "transcript" | "ggf" | "sgf" | "pgn" | "obf" | "csv";

/**
 * A position, after any forced pass.
 */
type Frame = {
/**
 * X, O or - for each square from a1 to h8.
 */
board: string, side: Side, last: string | null,
/**
 * Whether the other side has just had to pass.
 */
passed: boolean,
/**
 * The legal moves, each with the discs that it flips.
 */
legal: { [key in string]: Array<string> }, black: number, white: number,
/**
 * Black's score, once the game is over.
 */
final: number | null, opening: string | null, };

/**
 * One line of play, without its passes.
 */
type Game = {
/**
 * The first position, unless it is the standard start.
 */
start?: string | null, moves: Array<string>, black?: string | null, white?: string | null, event?: string | null, date?: string | null,
/**
 * How many of the first moves the players did not choose.
 */
imposed?: number | null,
/**
 * The side that ran out of time.
 */
timeout?: Side | null,
/**
 * The record that the game came from, as GGF. It keeps what the page has no use for, such as
 * ratings and times, for as long as the moves stay the same.
 */
source?: string | null, };

/**
 * The command line's `--player`, `--color`, `--year` and `--event`.
 */
type GameFilter = {
/**
 * A whole name, so that namesakes are never summed.
 */
player?: string | null, color?: Side | null, years?: string | null, event?: string | null, };

/**
 * A loaded game's index, black player, white player, event, year and result.
 */
type GameRow = [number, string | null, string | null, string | null, number | null, string | null];

/**
 * What a page learns when it connects.
 */
type Hello = {
/**
 * How many games the command line loaded.
 */
games: number, skill: string | null, openings: Array<NamedOpening>, };

/**
 * The best move, and why it is.
 */
type Hint = {
/**
 * The move, and the play that is expected after it.
 */
line: Array<string>, reasons: Array<Reason>, move: string, score: number, kind: ValueKind, };

/**
 * What the [`Task`] of the same name reports while it runs.
 */
type JobProgress = { "job": "analyze", "progress": Values }
| { "job": "solve", "progress": Values }
| { "job": "review", "progress": { share: number, review: Review | null, } }
| { "job": "profile", "progress": PlayerRecord };

/**
 * The result of the [`Task`] of the same name.
 */
type JobResult = { "job": "analyze", "result": Values }
| { "job": "solve", "result": Values }
| { "job": "hint", "result": Hint }
| { "job": "choose", "result": string }
| { "job": "opening", "result": Game }
| { "job": "review", "result": Review }
| { "job": "attempt", "result": Attempt }
| { "job": "profile", "result": PlayerRecord }
| { "job": "puzzle", "result": Game }
| { "job": "count", "result": Problem };

type Lesson = { name: string, title: string, text: Array<string>, problems: Array<Problem>, };

type LoadedSummary = { games: number,
/**
 * The names of the files that the page opened. Pasted text has an empty name.
 */
files: Array<string>, years: Array<number>, };

/**
 * A move's value in discs, for its player.
 */
type MoveValue = { move: string, score: number, kind: ValueKind, };

/**
 * The fields whose names complete as they are typed.
 */
type NameField = "player" | "event";

type NamedOpening = { name: string, moves: Array<string>, };

/**
 * What came of reading some files.
 */
type Opened = { count: number,
/**
 * How many of those games joined the loaded ones.
 */
added: number, first: Game | null,
/**
 * The first few of the records that could not be read.
 */
faults: Array<string>, faultCount: number, };

/**
 * The totals of the games that have been reviewed so far.
 */
type PlayerRecord = { profile: Profile,
/**
 * How many games the player has, reviewed or not.
 */
total: number,
/**
 * The game up to each of the worst moves.
 */
before: Array<Game>, };

type Problem = {
/**
 * What a page sends back to have an answer judged.
 */
text: string, game: Game, kind: AnswerKind, showsLegalMoves: boolean, question: string, hint: string, answer: string, };

/**
 * A request that is answered at once.
 */
type Query = { "ask": "hello" }
| { "ask": "line", game: Game, }
| { "ask": "export", game: Game, format: Format, }
| { "ask": "explore", game: Game, filter: GameFilter, }
| { "ask": "names", field: NameField, typed: string, }
| { "ask": "file", name: string, }
| { "ask": "open" }
| { "ask": "loaded" }
| { "ask": "unload" }
| { "ask": "games", filter: GameFilter, through: Game | null, }
| { "ask": "game", index: number, }
| { "ask": "course" }
| { "ask": "judge", problem: string, answer: string, };

/**
 * A colour, as the page spells it.
 */
type Side = "X" | "O";

/**
 * A request that needs the engine. It is about the last position of its `game`, and it ends the
 * job before it.
 */
type Task = { "job": "analyze", game: Game, }
| { "job": "solve", game: Game, }
| { "job": "hint", game: Game, }
| { "job": "choose", game: Game, skill?: number, level?: number, clock?: ClockText, }
| { "job": "opening", seed: number, }
| { "job": "review", game: Game, level: number, }
| { "job": "attempt", game: Game, square: string, goal: Goal, }
| { "job": "profile", player: string, level: number, }
| { "job": "puzzle", empties: number, seed: number, loaded: boolean, }
| { "job": "count", empties: number, seed: number, };

type ValueKind = "exact" | "estimate" | "book";

/**
 * The values of a position's moves, and the search that they come from.
 */
type Values = {
/**
 * Best first.
 */
moves: Array<MoveValue>,
/**
 * The best line, with "pass" for each pass.
 */
line: Array<string>,
/**
 * Whether the first move is proven to be the best, as well as its value.
 */
proven: boolean, depth: number, confidence: number, empties: number, nodes: number, seconds: number,
/**
 * A forecast, during the last iteration of a solve.
 */
share: number | null, secondsLeft: number | null, };
