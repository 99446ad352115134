// Generated from protocol/src/board. To update: UPDATE_TYPES=1 cargo test -p outflank-protocol --lib

/**
 * The answer to the [`Query`] of the same name.
 */
type Answer = { "ask": "hello", "result": Hello }
| { "ask": "adapt", "result": number }
| { "ask": "line", "result": Array<Frame> }
| { "ask": "read", "result": Game }
| { "ask": "position", "result": PositionFacts }
| { "ask": "book", "result": Array<MoveValue> }
| { "ask": "export", "result": Exported }
| { "ask": "entry", "result": Entry }
| { "ask": "merge", "result": string }
| { "ask": "summaries", "result": Array<Summary | null> }
| { "ask": "reach", "result": Array<boolean> }
| { "ask": "explore", "result": Explored }
| { "ask": "repertoire", "result": RepertoireLine }
| { "ask": "grade", "result": Graded }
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

type Attempt = { passed: boolean,
/**
 * Whether the move is the mistake that the drill was made from.
 */
isRepeat: boolean,
/**
 * The move, and the best play after it.
 */
refutation: Array<string>, verdict: Verdict, };

type ByPhase<T> = { opening: T, midgame: T, endgame: T, };

/**
 * Where a game left a repertoire.
 */
type Checked = { game: Game, text: string,
/**
 * The number of the move that left, or else of the last.
 */
ply: number,
/**
 * The line that adds the answer that was lacking.
 */
addition: Game | null,
/**
 * The game up to the move that the player forgot.
 */
forgotten: Game | null, };

/**
 * The engine's clock, in milliseconds.
 */
type ClockText = { left: number, increment: number, };

type Completion = { name: string, games: number, };

/**
 * Which puzzle to take from a set that is sorted by how hard people find them.
 */
type Difficulty = "easier" | "middling" | "harder";

/**
 * A score in discs.
 */
type Discs = number;

/**
 * The page's schedule, and its clock in Unix seconds.
 */
type DrillHistory = { answers: Record<string, Array<[number, boolean]>>, now: number, };

/**
 * A change to an entry. Blank text removes what it would set.
 */
type Edit = { "edit": "add", line: Line, }
| { "edit": "play", line: Line, }
| { "edit": "takeBack", moves: number, }
| { "edit": "resign", side: Side, }
| { "edit": "runOutOfTime", side: Side, }
| { "edit": "delete", line: Line, }
| { "edit": "promote", line: Line, }
| { "edit": "makeMainLine", line: Line, }
| { "edit": "makeAnalysis" }
| { "edit": "comment", line: Line, text: string, }
| { "edit": "mark", line: Line, mark: string, }
| { "edit": "name", text: string, }
| { "edit": "collection", text: string, }
| { "edit": "repertoire", side: Side, }
| { "edit": "adopt", game: Game, }
| { "edit": "nameLine", game: Game, text: string, }
| { "edit": "join", sgf: string, };

type Ending = "unfinished" | "full" | "early" | "resignation" | "timeout" | "forfeit" | "agreement" | "recorded";

/**
 * An entry as a page shows it.
 */
type Entry = { sgf: string, summary: Summary,
/**
 * The main line.
 */
game: Game, root: MoveNode, };

/**
 * What an entry is made from.
 */
type EntrySource = string | Game;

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
 * A record as a file.
 */
type Exported = { text: string,
/**
 * What the format cannot hold, if anything.
 */
warning: string | null, };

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

/**
 * A sentence about a line, and the move that is recommended.
 */
type Finding = { line: Array<string>, text: string, best: string | null, };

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
 * Only for the page to show. A game that the page sends has its result in `source`.
 */
result?: GameResult | null,
/**
 * The record that the game came from, as SGF. It stands for the game, with its variations,
 * notes and result, for as long as the moves stay the same.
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
 * How a game ended.
 */
type GameResult = {
/**
 * None in a draw.
 */
winner: Side | null,
/**
 * Set if the loser resigned or ran out of time.
 */
reason: "resignation" | "timeout" | null,
/**
 * Such as "White won on time".
 */
text: string, };

/**
 * A loaded game's index, black player, white player, event, year and result.
 */
type GameRow = [number, string | null, string | null, string | null, number | null, string | null];

/**
 * What a move must achieve.
 */
type Goal = "win" | "sound" | { "correct": {
/**
 * The move that was marked.
 */
mistake: string,
/**
 * The move that the review preferred.
 */
best: string, } };

/**
 * What an answer does to the schedule.
 */
type Graded = {
/**
 * The position to store the answer under, unless it is not to be stored.
 */
position: string | null, due: number | null, };

/**
 * What a page learns when it connects.
 */
type Hello = {
/**
 * How many games the command line loaded.
 */
games: number, skill: string | null, openings: Array<NamedOpening>,
/**
 * The starts with one to four corners, for Black and for White.
 */
handicaps: Array<[string, string]>, };

/**
 * The best move, and why it is.
 */
type Hint = {
/**
 * The move, and the play that is expected after it.
 */
line: Array<string>, reasons: Array<Reason>, move: string, score: number, kind: ValueKind, };

/**
 * Identifies an item on a shelf. It is a number, written as 16 hexadecimal digits, so that no
 * text from a page can become a path.
 */
type ItemId = string;

/**
 * What the [`Task`] of the same name reports while it runs.
 */
type JobProgress = { "job": "analyze", "progress": Values }
| { "job": "solve", "progress": Values }
| { "job": "search", "progress": Values }
| { "job": "review", "progress": { share: number, review: Review | null, } }
| { "job": "profile", "progress": PlayerRecord }
| { "job": "build", "progress": number };

/**
 * The result of the [`Task`] of the same name.
 */
type JobResult = { "job": "analyze", "result": Values }
| { "job": "solve", "result": Values }
| { "job": "search", "result": Values }
| { "job": "hint", "result": Hint }
| { "job": "choose", "result": string }
| { "job": "like", "result": number }
| { "job": "opening", "result": Game }
| { "job": "review", "result": Review }
| { "job": "attempt", "result": Attempt }
| { "job": "profile", "result": PlayerRecord }
| { "job": "build", "result": string }
| { "job": "survey", "result": Surveyed }
| { "job": "question", "result": Question }
| { "job": "recall", "result": Judged }
| { "job": "check", "result": Array<Checked> }
| { "job": "traps", "result": Array<Finding> }
| { "job": "habits", "result": Scouted }
| { "job": "puzzle", "result": Puzzle }
| { "job": "count", "result": Problem };

/**
 * A move in a drill. One that is good but not the player's own neither passes nor fails.
 */
type Judged = { passed: boolean | null, text: string, };

type Lesson = { name: string, title: string, text: Array<string>, problems: Array<Problem>, };

/**
 * The squares played from the start of an entry.
 */
type Line = Array<string>;

type LoadedSummary = { games: number,
/**
 * The names of the files that the page opened. Pasted text has an empty name.
 */
files: Array<string>, years: Array<number>, };

type Mistake = { game: number, number: number | null, board: string, side: Side, after: string, move: string, score: Discs, best: string, loss: Discs, exact: boolean, line: Array<string>, reasons: Array<Reason>, };

/**
 * A move in an entry's tree. Passes are left out, and their comments go to the move before.
 */
type MoveNode = {
/**
 * Empty at the root.
 */
square: string, comment: string,
/**
 * Such as "?!", or empty.
 */
mark: string,
/**
 * The move of the main line, if it goes on from here, and then the variations.
 */
children: Array<MoveNode>, };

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

type OpeningRecord = { opening: string | null, side: Side, loss: Discs, games: number, wins: number, draws: number, losses: number, };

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

/**
 * A position, and what the rules say of it.
 */
type PositionFacts = {
/**
 * X, O or - for each square from a1 to h8. X is Black.
 */
board: string, side: Side,
/**
 * Only "pass" if the side must pass, and empty once the game is over.
 */
legal: Array<string>, black: number, white: number,
/**
 * Black's score, once the game is over.
 */
final: number | null,
/**
 * The name of the opening that ends in this position.
 */
opening: string | null, };

type Problem = {
/**
 * What a page sends back to have an answer judged.
 */
text: string, game: Game, kind: AnswerKind, showsLegalMoves: boolean, question: string, hint: string, answer: string, };

type Profile = { player: string, loss: Discs, phases: ByPhase<Discs>, phase_moves: ByPhase<number>, openings: Array<OpeningRecord>, worst: Array<Mistake>, games: number, wins: number, draws: number, losses: number, };

/**
 * The game up to a puzzle, and a sentence on how hard people find it.
 */
type Puzzle = { game: Game, difficulty: string, };

/**
 * A request that is answered at once.
 */
type Query = { "ask": "hello" }
| { "ask": "adapt", skill: number, side: Side, winner: Side | null, }
| { "ask": "line", game: Game, }
| { "ask": "read", text: string, }
| { "ask": "position", text: string, move: string | null, }
| { "ask": "book", text: string, }
| { "ask": "export", source: EntrySource, format: Format, }
| { "ask": "entry", source: EntrySource, edits: Array<Edit>, }
| { "ask": "merge", base: string | null, ours: string, theirs: string, }
| { "ask": "summaries", texts: Array<string>, }
| { "ask": "reach", texts: Array<string>, game: Game, }
| { "ask": "explore", game: Game, filter: GameFilter, }
| { "ask": "repertoire", sgf: string, game: Game, history: DrillHistory, }
| { "ask": "grade", game: Game, passed: boolean, history: DrillHistory, }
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
 * A drill's line so far, and whether the player has a move to find at its end.
 */
type Question = { moves: Array<string>, isAsking: boolean, };

type Reason = { topic: string, text: string,
/**
 * The squares that show what the better move achieves.
 */
good: Array<string>,
/**
 * The squares that show what is wrong with the worse move.
 */
bad: Array<string>, };

/**
 * What a repertoire says of a line.
 */
type RepertoireLine = { name: string | null,
/**
 * The player's moves at its end, or the replies that they expect.
 */
moves: Array<string>,
/**
 * Whether adding the line would change the repertoire.
 */
isNew: boolean,
/**
 * The positions in which that would change the player's move.
 */
changes: Array<string>,
/**
 * How much of the whole repertoire is learned.
 */
progress: string, };

type Review = { black: ReviewedPlayer, white: ReviewedPlayer, opening: string | null, ending: Ending, winner: Side | null,
/**
 * The index in `moves` of the move that decided the game.
 */
decisive: number | null, summary: Array<string>, moves: Array<Verdict>, };

type ReviewedPlayer = { name: string | null, loss: Discs,
/**
 * Indices into the review's `moves`.
 */
key_moves: Array<number>, };

/**
 * One player's openings as a tree, and the losing moves that they repeat.
 */
type Scouted = { sgf: string, leaks: Array<Finding>, };

/**
 * A search without any limit is a solve.
 */
type SearchLimits = { level?: number, depth?: number, milliseconds?: number, allMoves: boolean, };

/**
 * A part of the library.
 */
type Shelf = "entries" | "bin" | "documents";

/**
 * A colour. X is Black.
 */
type Side = "X" | "O";

/**
 * The reply to the [`StoreRequest`] of the same name.
 */
type StoreReply = { "ask": "location", "result": string }
| { "ask": "list", "result": Array<StoredItem> }
| { "ask": "swap", "result": string | null }
| { "ask": "error", "result": string };

/**
 * What a page can ask of the store. The replies come in the order of the requests.
 */
type StoreRequest = { "ask": "location" }
| { "ask": "list",
/**
 * The shelf to list.
 */
shelf: Shelf, }
| { "ask": "swap" } & Swap;

/**
 * An item in a list.
 */
type StoredItem = {
/**
 * The item.
 */
id: ItemId,
/**
 * Empty if the file cannot be read.
 */
text: string,
/**
 * When it was last written, in milliseconds since 1970.
 */
changed: number, };

/**
 * What a list shows of an entry, and searches in.
 */
type Summary = { name: string | null, collection: string | null, isAnalysis: boolean,
/**
 * The side whose repertoire it is.
 */
repertoire: Side | null, black: string | null, white: string | null, event: string | null, date: string | null, result: string | null, moves: number,
/**
 * The named openings that the main line passes through, in order.
 */
openings: Array<string>, };

/**
 * What a repertoire is worth, and where it is weak.
 */
type Surveyed = { text: string, holes: Array<Finding>, unsound: Array<Finding>, };

/**
 * A conditional write. No text stands for an item that does not exist.
 */
type Swap = {
/**
 * The item's shelf.
 */
shelf: Shelf,
/**
 * The item.
 */
id: ItemId,
/**
 * The text that the page last saw.
 */
expected: string | null,
/**
 * The text that should replace it.
 */
text: string | null, };

/**
 * A request that needs the engine. It is about the last position of its `game`, and it ends the
 * job before it.
 */
type Task = { "job": "analyze", game: Game, }
| { "job": "solve", game: Game, }
| { "job": "search", position: string, limits: SearchLimits, }
| { "job": "hint", game: Game, }
| { "job": "choose", game: Game, skill?: number, level?: number, clock?: ClockText,
/**
 * The loaded player whose openings a skill plays.
 */
like?: string, }
| { "job": "like", player: string, }
| { "job": "opening", seed: number, }
| { "job": "review", game: Game, level: number, }
| { "job": "attempt", game: Game, square: string, goal: Goal, }
| { "job": "profile", player: string, level: number, }
| { "job": "build", sgf: string | null, side: Side, positions: number, against: string | null, from: Game, }
| { "job": "survey", sgf: string, against: string | null, }
| { "job": "question", sgf: string, game: Game, history: DrillHistory | null, seed: number, }
| { "job": "recall", sgf: string, game: Game, square: string, }
| { "job": "check", sgf: string, text: string, }
| { "job": "traps", game: Game, against: string | null, }
| { "job": "habits", player: string, side: Side, }
| { "job": "puzzle", empties: number, seed: number, loaded: boolean, difficulty: Difficulty, }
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

type Verdict = {
/**
 * A pass has none.
 */
number: number | null, side: Side, move: string, score: Discs, best: string, loss: Discs, exact: boolean, mark: "" | "?" | "??", book: boolean, imposed: boolean,
/**
 * The best line, if the move has a mark.
 */
line: Array<string>, reasons: Array<Reason>,
/**
 * For a mistake, the share of people who would make it, from 0 to 1.
 */
share: number | null,
/**
 * A sentence on how common a mistake it is.
 */
people: string | null, };
