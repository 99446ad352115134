// Looks in the book, searches until another thread says stop, and solves an endgame.
//
//   cc example.c -pthread $(pkg-config --cflags --libs outflank)

#include <outflank.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void check(OutflankStatus status) {
    if (status != OUTFLANK_STATUS_OK) {
        fprintf(stderr, "error: %s\n", outflank_last_error());
        exit(EXIT_FAILURE);
    }
}

// Prints the best line after a label. It also serves to show progress.
static void show(const OutflankReport *report, void *label) {
    OutflankLine best;
    check(outflank_report_line(report, 0, &best));
    printf("%s: %+.2f %s at depth %u:", (const char *)label, best.score,
           best.exact ? "exact" : "estimated", (unsigned)best.depth);
    for (size_t i = 0; i < best.length; i++) {
        printf(" %s", outflank_move_name(best.moves[i]));
    }
    putchar('\n');
}

static void *stop_after_a_second(void *request) {
    sleep(1);
    check(outflank_request_stop(request));
    return NULL;
}

static void think(const OutflankEngine *engine, const OutflankPosition *position) {
    OutflankRequest *request;
    check(outflank_request_new(&request));
    check(outflank_request_set_level(request, 60));
    check(outflank_request_set_progress(request, show, "thinking"));

    pthread_t timer;
    if (pthread_create(&timer, NULL, stop_after_a_second, request) != 0) {
        exit(EXIT_FAILURE);
    }
    OutflankReport *report;
    check(outflank_engine_search(engine, position, request, &report));
    pthread_join(timer, NULL);
    show(report, "stopped");

    outflank_report_free(report);
    outflank_request_free(request);
}

static void solve(const OutflankEngine *engine, const char *board) {
    OutflankPosition *position;
    OutflankRequest *request;
    OutflankReport *report;
    check(outflank_position_parse(board, &position));
    check(outflank_request_new(&request));
    check(outflank_engine_solve(engine, position, request, &report));
    show(report, "solved");

    outflank_report_free(report);
    outflank_request_free(request);
    outflank_position_free(position);
}

int main(void) {
    OutflankPosition *opening, *position;
    OutflankBook *book;
    OutflankBookMove known;
    check(outflank_position_parse("f5d6", &opening));
    check(outflank_book_built_in(&book));
    check(outflank_book_move(book, opening, 0, &known));
    printf("book: %s %+.2f\n", outflank_move_name(known.move), known.score);
    check(outflank_position_play(opening, known.move, &position));

    OutflankEngine *engine;
    check(outflank_engine_new(1, 64, &engine));
    think(engine, position);
    solve(engine, "--X-OOO-O-XXXOO-OOXXXOOOOOXOXXOOOXOOOXO-OOXXXX--O--X-X---------- X");

    outflank_engine_free(engine);
    outflank_book_free(book);
    outflank_position_free(position);
    outflank_position_free(opening);
    return EXIT_SUCCESS;
}
