// Tests the library through its header. scripts/check/c.sh builds and runs it.

#include <assert.h>
#include <math.h>
#include <outflank.h>
#include <string.h>

#define OK(call) assert((call) == OUTFLANK_STATUS_OK)
#define FAILS(call, status, text) \
    assert((call) == OUTFLANK_STATUS_##status && strstr(outflank_last_error(), text))

// Black's only move is h8, which draws.
static const char *const LAST_MOVE =
    "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X";

static OutflankEngine *engine;
static OutflankPosition *start;

static OutflankPosition *parse(const char *text) {
    OutflankPosition *position;
    OK(outflank_position_parse(text, &position));
    return position;
}

static OutflankRequest *new_request(void) {
    OutflankRequest *request;
    OK(outflank_request_new(&request));
    return request;
}

static void test_rules(void) {
    OutflankBoard board;
    OK(outflank_position_board(start, &board));
    assert(board.black == 0x0810000000 && board.white == 0x1008000000 && board.black_to_move);
    assert(board.legal_moves == 0x102004080000 && !board.is_over);

    OutflankMove f5;
    OutflankPosition *played, *made, *untouched = NULL;
    const char *text, *same;
    OK(outflank_move_parse("F5", &f5));
    assert(f5 == 37 && !strcmp(outflank_move_name(f5), "f5"));
    assert(!strcmp(outflank_move_name(OUTFLANK_PASS), "pass") && !*outflank_move_name(65));
    OK(outflank_position_play(start, f5, &played));
    OK(outflank_position_new(0x3810000000, 0x08000000, false, &made));
    OK(outflank_position_text(played, &text));
    OK(outflank_position_text(made, &same));
    assert(strlen(text) == 66 && !strcmp(text, same));

    FAILS(outflank_position_play(start, 0, &untouched), ILLEGAL_MOVE, "a1 flips no disc");
    FAILS(outflank_position_play(start, -1, &untouched), BAD_ARGUMENT, "not -1");
    FAILS(outflank_position_parse("f5f5", &untouched), ILLEGAL_MOVE, "move 2");
    FAILS(outflank_position_parse("\xff", &untouched), BAD_ARGUMENT, "UTF-8");
    FAILS(outflank_position_new(1, 1, true, &untouched), BAD_ARGUMENT, "overlap");
    FAILS(outflank_move_parse("z9", &f5), BAD_ARGUMENT, "z9");
    assert(!untouched);
    outflank_position_free(played);
    outflank_position_free(made);
}

static void test_solve(const char *text, OutflankMove move, double score) {
    OutflankPosition *position = parse(text);
    OutflankRequest *request = new_request();
    OutflankReport *report;
    OutflankLine line;
    OK(outflank_engine_solve(engine, position, request, &report));
    OK(outflank_report_line(report, 0, &line));
    assert(line.exact && line.first_move == move && line.score == score && line.lower == score);
    FAILS(outflank_report_line(report, 1, &line), BAD_ARGUMENT, "out of range");
    outflank_report_free(report);
    outflank_request_free(request);
    outflank_position_free(position);
}

static void test_limits(void) {
    OutflankRequest *request = new_request();
    FAILS(outflank_request_set_level(request, 65), BAD_ARGUMENT, "level must be 0 to 64");
    FAILS(outflank_request_set_seconds(request, NAN), BAD_ARGUMENT, "seconds");
    OK(outflank_request_set_seconds(request, 1000));
    OK(outflank_request_set_nodes(request, 1000000000));
    OK(outflank_request_set_depth(request, 3));
    OK(outflank_request_set_lines(request, 64));

    OutflankReport *report;
    OutflankSummary summary;
    OutflankLine line;
    OK(outflank_engine_search(engine, start, request, &report));
    OK(outflank_report_summary(report, &summary));
    OK(outflank_report_line(report, 3, &line));
    assert(summary.lines == 4 && summary.nodes > 4 && line.depth == 3 && !line.exact);
    outflank_report_free(report);
    outflank_request_free(request);
}

static void reenter_and_stop(const OutflankReport *report, void *request) {
    OutflankReport *second;
    assert(report);
    FAILS(outflank_engine_search(engine, start, request, &second), BUSY, "already searching");
    OK(outflank_request_stop(request));
}

// Without the stop, this solve would never end.
static void test_progress_and_stop(void) {
    OutflankRequest *request = new_request();
    OutflankReport *report;
    OutflankLine line;
    OK(outflank_request_set_progress(request, reenter_and_stop, request));
    OK(outflank_engine_solve(engine, start, request, &report));
    OK(outflank_report_line(report, 0, &line));
    assert(!line.exact && line.first_move != OUTFLANK_NO_MOVE);
    outflank_report_free(report);
    outflank_request_free(request);
}

static void stop_at_a_forecast(const OutflankReport *report, void *request) {
    OutflankForecast forecast;
    OK(outflank_report_forecast(report, &forecast));
    assert(forecast.share_done <= 1 && (forecast.share_done < 0) == (forecast.seconds_left < 0));
    if (forecast.share_done >= 0) OK(outflank_request_stop(request));
}

static void test_forecast(void) {
    OutflankRequest *request = new_request();
    OutflankPosition *position = parse("f5d6c3d3c4f4c5b3c2e6b4f3e3e2g4d2c1f2g3b6f6d1f7a3b5c6a4b1g1g5f1d7h4g6a2h6");
    OutflankReport *report;
    OutflankLine line;
    OK(outflank_request_set_progress(request, stop_at_a_forecast, request));
    OK(outflank_request_set_progress_interval(request, 0.001));
    OK(outflank_engine_solve(engine, position, request, &report));
    OK(outflank_report_line(report, 0, &line));
    assert(!line.exact);
    outflank_report_free(report);
    outflank_position_free(position);
    outflank_request_free(request);
}

static void test_book(void) {
    OutflankBook *book;
    OutflankBookMove move;
    size_t count;
    FAILS(outflank_book_open("no-such.book", &book), BAD_FILE, "no-such.book");
    OK(outflank_book_built_in(&book));
    OK(outflank_book_count_moves(book, start, &count));
    assert(count == 4);
    FAILS(outflank_book_move(book, start, count, &move), BAD_ARGUMENT, "out of range");
    outflank_book_free(book);
}

static OutflankDecision choose(const char *text, const OutflankRequest *request) {
    OutflankPosition *position = parse(text);
    OutflankDecision decision;
    OK(outflank_engine_choose(engine, position, request, &decision));
    outflank_position_free(position);
    return decision;
}

// Black's lead at the end of a game between two skills.
static int play_game(uint32_t black, uint32_t white) {
    OutflankRequest *request = new_request();
    OutflankPosition *position = parse(""), *next;
    OutflankBoard board;
    OutflankDecision decision;
    OK(outflank_request_set_level(request, 4));
    for (;;) {
        OK(outflank_position_board(position, &board));
        if (board.is_over) break;
        OK(outflank_request_set_skill(request, board.black_to_move ? black : white));
        OK(outflank_engine_choose(engine, position, request, &decision));
        OK(outflank_position_play(position, decision.move, &next));
        outflank_position_free(position);
        position = next;
    }
    outflank_position_free(position);
    outflank_request_free(request);
    return board.black_to_move ? board.final_score : -board.final_score;
}

static void test_choices(void) {
    assert(play_game(0, 1) + play_game(0, 1) > 0 && play_game(1, 0) + play_game(1, 0) < 0);

    OutflankRequest *request = new_request();
    FAILS(outflank_request_set_skill(request, 11), BAD_ARGUMENT, "skill must be 0 to 10");
    FAILS(outflank_request_set_clock(request, -1, 0), BAD_ARGUMENT, "seconds");
    // Without the clock, this search would never end.
    OK(outflank_request_set_level(request, 60));
    OK(outflank_request_set_clock(request, 2, 0.01));
    assert(choose("f5d6", request).nodes > 0);
    OutflankDecision forced = choose(LAST_MOVE, request);
    assert(forced.move == 63 && isnan(forced.score));
    assert(choose("e6f4e3f6g5d6e7f5c5", request).move == OUTFLANK_NO_MOVE);

    OutflankBook *book;
    OK(outflank_book_built_in(&book));
    OK(outflank_engine_set_book(engine, book));
    outflank_book_free(book);
    assert(choose("f5d6", request).nodes == 0);
    outflank_request_free(request);
}

static void test_null_pointers(void) {
    OutflankRequest *request = new_request();
    OutflankPosition *position;
    OutflankReport *report;
    OutflankLine line;
    size_t count;
    FAILS(outflank_position_parse(NULL, &position), NULL_POINTER, "`text`");
    FAILS(outflank_position_parse("", NULL), NULL_POINTER, "`out`");
    FAILS(outflank_position_play(NULL, 37, &position), NULL_POINTER, "`position`");
    FAILS(outflank_engine_search(NULL, start, request, &report), NULL_POINTER, "`engine`");
    FAILS(outflank_engine_solve(engine, start, NULL, &report), NULL_POINTER, "`request`");
    FAILS(outflank_request_set_progress(request, NULL, NULL), NULL_POINTER, "`progress`");
    FAILS(outflank_request_stop(NULL), NULL_POINTER, "`request`");
    FAILS(outflank_report_line(NULL, 0, &line), NULL_POINTER, "`report`");
    FAILS(outflank_book_count_moves(NULL, start, &count), NULL_POINTER, "`book`");
    outflank_engine_free(NULL);
    outflank_request_free(request);
}

int main(void) {
    assert(!*outflank_last_error() && *outflank_version());
    FAILS(outflank_engine_new(0, 16, &engine), BAD_ARGUMENT, "threads");
    OK(outflank_engine_new(2, 16, &engine));
    start = parse("");

    test_rules();
    test_solve(LAST_MOVE, 63, 0);
    test_solve("e6f4e3f6g5d6e7f5c5", OUTFLANK_NO_MOVE, -64);
    test_limits();
    test_progress_and_stop();
    test_forecast();
    test_book();
    test_choices();
    test_null_pointers();

    outflank_position_free(start);
    outflank_engine_free(engine);
    return 0;
}
