/* Outflank, an Othello engine. MIT OR Apache-2.0.
 *
 * - A function that can fail returns an OutflankStatus, and outflank_last_error() says why.
 * - A result goes to `out`, which a failure leaves as it was.
 * - A null pointer is an error, except that freeing one does nothing.
 * - Text is UTF-8, and ends with a null.
 * - Each handle is freed once, by the function for its type.
 * - Threads may share a handle that they pass as const.
 * - The structures that are spelled out here keep their layout in every release.
 */

#ifndef OUTFLANK_H
#define OUTFLANK_H

/* cbindgen writes this file from the library's source. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. Later releases may add errors, so compare with `OUTFLANK_STATUS_OK`.
typedef enum OutflankStatus {
  // The call succeeded.
  OUTFLANK_STATUS_OK = 0,
  // A pointer is null.
  OUTFLANK_STATUS_NULL_POINTER = 1,
  // A number is out of range, or a text cannot be read.
  OUTFLANK_STATUS_BAD_ARGUMENT = 2,
  // A move breaks the rules.
  OUTFLANK_STATUS_ILLEGAL_MOVE = 3,
  // A file cannot be read, or is not what it should be.
  OUTFLANK_STATUS_BAD_FILE = 4,
  // The system refused the memory.
  OUTFLANK_STATUS_NO_MEMORY = 5,
  // The engine is already searching.
  OUTFLANK_STATUS_BUSY = 6,
  // A bug in Outflank. The handles can still be used and freed.
  OUTFLANK_STATUS_INTERNAL = 7,
} OutflankStatus;

// An opening book. It never changes.
typedef struct OutflankBook OutflankBook;

// Searches one position at a time, and remembers what it learns from one search to the next.
typedef struct OutflankEngine OutflankEngine;

// The discs on the board and the side to move. It never changes.
typedef struct OutflankPosition OutflankPosition;

// What a search found.
typedef struct OutflankReport OutflankReport;

// The limits of a search, its progress callback, and the means to stop it. The first limit
// reached ends the search. A request can serve many searches, but must not be changed during one.
typedef struct OutflankRequest OutflankRequest;

// A square from 0 for a1, through 7 for h1, to 63 for h8; or `OUTFLANK_PASS`.
typedef int32_t OutflankMove;

// A move that a book has a value for.
typedef struct OutflankBookMove {
  // An estimate in discs, for the mover.
  double score;
  // The move.
  OutflankMove move;
  // The level at which it was searched.
  uint32_t level;
} OutflankBookMove;

// A move that an engine chose.
typedef struct OutflankDecision {
  // The expected lead in discs, for the mover; NaN if the move was not valued, as a forced one.
  double score;
  // The positions searched: 0 for a move from the book.
  uint64_t nodes;
  // The move: `OUTFLANK_PASS` if the mover must pass, and `OUTFLANK_NO_MOVE` if the game is over.
  OutflankMove move;
} OutflankDecision;

// What there is to see in a position. In a set of squares, bit 0 is a1 and bit 63 is h8.
typedef struct OutflankBoard {
  // Black's discs.
  uint64_t black;
  // White's discs.
  uint64_t white;
  // The squares on which the mover can play. With none, the mover must pass or the game is over.
  uint64_t legal_moves;
  // The mover's lead in discs, with empty squares going to the winner; 0 until the game is over.
  int32_t final_score;
  // Whether the mover is Black.
  bool black_to_move;
  // Whether neither side can move.
  bool is_over;
} OutflankBoard;

// The size and the cost of a report.
typedef struct OutflankSummary {
  // How many lines it has: at least one.
  size_t lines;
  // The positions that the search made.
  uint64_t nodes;
  // How long the search took.
  double seconds;
} OutflankSummary;

// An estimate of how far an exact solve has come. Both figures are negative where there is none.
typedef struct OutflankForecast {
  // The share of the work that is done, from 0 to 1.
  double share_done;
  // The time that the rest will take.
  double seconds_left;
} OutflankForecast;

// A line of play, its value for the side that begins it, and how sure that value is.
typedef struct OutflankLine {
  // The expected moves, with passes. They are freed with the report.
  const OutflankMove *moves;
  // How many `moves` there are.
  size_t length;
  // The final lead in discs, proven or estimated, with empty squares going to the winner.
  double score;
  // The first of `moves`, or `OUTFLANK_NO_MOVE` if the game is over.
  OutflankMove first_move;
  // The score is proven to be at least this.
  int32_t lower;
  // The score is proven to be at most this.
  int32_t upper;
  // How many moves ahead the search looked.
  uint32_t depth;
  // The search's selectivity in percent. At 100 it skipped no line.
  uint32_t confidence;
  // Whether the score is proven.
  bool exact;
} OutflankLine;

// Is called after each iteration but the last, on the thread that called the search. The report
// is valid only during the call, and must not be freed. The function must not throw or `longjmp`.
typedef void (*OutflankProgress)(const struct OutflankReport *report, void *context);

// The move of a player who cannot place a disc.
#define OUTFLANK_PASS 64

// Stands for the best move of a finished game.
#define OUTFLANK_NO_MOVE -1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0". The text is never freed.
const char *outflank_version(void);

// Opens the book that is built into the library.
enum OutflankStatus outflank_book_built_in(struct OutflankBook **out);

// Reads a book that `outflank book` wrote.
enum OutflankStatus outflank_book_open(const char *path, struct OutflankBook **out);

// Counts the moves that a book has in a position: 0 if it lacks the position.
enum OutflankStatus outflank_book_count_moves(const struct OutflankBook *book,
                                              const struct OutflankPosition *position,
                                              size_t *out);

// Gives one of a book's moves in a position. Move 0 is the best.
enum OutflankStatus outflank_book_move(const struct OutflankBook *book,
                                       const struct OutflankPosition *position,
                                       size_t index,
                                       struct OutflankBookMove *out);

// Frees a book.
void outflank_book_free(struct OutflankBook *book);

// Why the last call that failed on this thread did so, in UTF-8, or "" if none has. The text is
// valid until the thread's next failure.
const char *outflank_last_error(void);

// Makes an engine with 1 to 1024 threads, and a transposition table of `hash_mb` megabytes.
enum OutflankStatus outflank_engine_new(uint32_t threads,
                                        uint32_t hash_mb,
                                        struct OutflankEngine **out);

// Searches within the request's limits, or for a second if it has none. A search that is stopped
// succeeds too, with its best result so far.
enum OutflankStatus outflank_engine_search(const struct OutflankEngine *engine,
                                           const struct OutflankPosition *position,
                                           const struct OutflankRequest *request,
                                           struct OutflankReport **out);

// Proves the score, whatever the request's level and depth. Only a stop, or a limit on nodes or
// seconds, ends it sooner; then the best line is not `exact`.
enum OutflankStatus outflank_engine_solve(const struct OutflankEngine *engine,
                                          const struct OutflankPosition *position,
                                          const struct OutflankRequest *request,
                                          struct OutflankReport **out);

// Gives the engine a copy of a book, for `outflank_engine_choose` to play from. At first it has none.
enum OutflankStatus outflank_engine_set_book(const struct OutflankEngine *engine,
                                             const struct OutflankBook *book);

// Chooses a move for a game: from the engine's book, or by a search that fits the request's skill,
// clock and limits. With none of those it takes about a second. The progress callback also gets
// the last iteration, and is not called for a forced move, a book move or a skill.
enum OutflankStatus outflank_engine_choose(const struct OutflankEngine *engine,
                                           const struct OutflankPosition *position,
                                           const struct OutflankRequest *request,
                                           struct OutflankDecision *out);

// Frees an engine, which must not be searching.
void outflank_engine_free(struct OutflankEngine *engine);

// Reads a move's name, such as "f5" or "pass", in either case.
enum OutflankStatus outflank_move_parse(const char *name, OutflankMove *out);

// A move's name, such as "f5" or "pass", or "" for any other number. The text is never freed.
const char *outflank_move_name(OutflankMove mv);

// Reads a board (64 squares from a1 to h8, and the side to move) or moves such as "f5d6".
// "" is the start.
enum OutflankStatus outflank_position_parse(const char *text, struct OutflankPosition **out);

// Makes a position from two sets of squares, which must not overlap.
enum OutflankStatus outflank_position_new(uint64_t black,
                                          uint64_t white,
                                          bool black_to_move,
                                          struct OutflankPosition **out);

// Makes the position after a move. The turn always changes, even to a side that must pass.
enum OutflankStatus outflank_position_play(const struct OutflankPosition *position,
                                           OutflankMove mv,
                                           struct OutflankPosition **out);

// Describes a position.
enum OutflankStatus outflank_position_board(const struct OutflankPosition *position,
                                            struct OutflankBoard *out);

// Gives a position as a board that `outflank_position_parse` reads. The text is freed with it.
enum OutflankStatus outflank_position_text(const struct OutflankPosition *position,
                                           const char **out);

// Frees a position.
void outflank_position_free(struct OutflankPosition *position);

// Gives the size and the cost of a report.
enum OutflankStatus outflank_report_summary(const struct OutflankReport *report,
                                            struct OutflankSummary *out);

// Gives the forecast of a report that came within an iteration of an exact solve: see
// `outflank_request_set_progress_interval`.
enum OutflankStatus outflank_report_forecast(const struct OutflankReport *report,
                                             struct OutflankForecast *out);

// Gives one line of a report. Line 0 is the best.
enum OutflankStatus outflank_report_line(const struct OutflankReport *report,
                                         size_t index,
                                         struct OutflankLine *out);

// Frees a report.
void outflank_report_free(struct OutflankReport *report);

// Makes a request for the best move, with no limits.
enum OutflankStatus outflank_request_new(struct OutflankRequest **out);

// Looks about this many moves ahead, from 0 to 64, and to the end of the game once that is near.
enum OutflankStatus outflank_request_set_level(struct OutflankRequest *request, uint32_t level);

// Looks this many moves ahead, from 1 to 64, and no further.
enum OutflankStatus outflank_request_set_depth(struct OutflankRequest *request, uint32_t depth);

// Stops after about this many positions.
enum OutflankStatus outflank_request_set_nodes(struct OutflankRequest *request, uint64_t nodes);

// Stops after this many seconds.
enum OutflankStatus outflank_request_set_seconds(struct OutflankRequest *request, double seconds);

// Makes `outflank_engine_choose` play as a person does, from skill 1 (a beginner) to 10. With 0,
// the default, it plays as well as it can.
enum OutflankStatus outflank_request_set_skill(struct OutflankRequest *request, uint32_t skill);

// Gives `outflank_engine_choose` the mover's clock: the seconds left for the rest of the game, and
// those that each move earns. The caller keeps the clock, and sets it before each move.
enum OutflankStatus outflank_request_set_clock(struct OutflankRequest *request,
                                               double seconds_left,
                                               double increment);

// Values this many of the best moves, from 1 (the default) to 64 for all.
enum OutflankStatus outflank_request_set_lines(struct OutflankRequest *request, uint32_t lines);

// Sets the progress callback. `context` is handed to it unread, and may
// be null.
enum OutflankStatus outflank_request_set_progress(struct OutflankRequest *request,
                                                  OutflankProgress progress,
                                                  void *context);

// Has the progress callback also called this often within an iteration, with the lines of the last
// finished one. Half a second suits a display of `outflank_report_forecast`.
enum OutflankStatus outflank_request_set_progress_interval(struct OutflankRequest *request,
                                                           double seconds);

// Makes every search with this request return its best result so far. Call it from any thread.
// The request stays stopped, so a search that has not yet begun cannot miss the signal.
enum OutflankStatus outflank_request_stop(const struct OutflankRequest *request);

// Frees a request.
void outflank_request_free(struct OutflankRequest *request);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* OUTFLANK_H */
