// Turns the games of `outflank train selfplay` into samples, as train/src/games.rs does.

struct Sample {
    Board board;
    // The mover's discs at the end of the game, and the best move if it was played.
    Bitboard final_discs, best_move;
};

enum Label { NONE, EXACT, ESTIMATE, FOLLOWED_ESTIMATE };

struct Turn {
    Board board;
    Bitboard move;
    bool black;
    Label label;
    float score;
};

constexpr float LAMBDA = 0.75, LEAD_CORRECTION = 1.008;

static Turn read_turn(const unsigned char *&bytes, Board board, bool black) {
    const bool must_pass = !legal_moves(board);
    Turn turn = {must_pass ? passed(board) : board, 1ull << *bytes % 64, black != must_pass,
                 Label(*bytes / 64), 0};
    bytes++;
    if (turn.label == EXACT) {
        turn.score = (signed char)*bytes++;
    } else if (turn.label != NONE) {
        turn.score = short(bytes[0] | bytes[1] << 8) / 64.f;
        bytes += 2;
    }
    return turn;
}

// Writes the labelled positions, which are fewer than the bytes, and the number of them.
KERNEL decode_games(Index length, const unsigned char *bytes, Sample *samples, float *targets,
                    Index *count) {
    for (const unsigned char *end = bytes + length; bytes < end;) {
        const int moves = *bytes++;
        Turn turns[60];
        Board board = {0x0000000810000000, 0x0000001008000000};
        bool black = true;
        for (int number = 0; number < moves; number++) {
            const Turn turn = turns[number] = read_turn(bytes, board, black);
            board = after(turn.board, turn.move);
            black = !turn.black;
        }
        float for_black = 0;
        for (int number = moves - 1; number >= 0 && turns[number].label != NONE; number--) {
            const Turn turn = turns[number];
            const float sign = turn.black ? 1 : -1;
            float target = turn.score;
            if (turn.label == FOLLOWED_ESTIMATE && number + 1 < moves) {
                const float later = sign * for_black * (60 - number <= 32 ? LEAD_CORRECTION : 1);
                target = clamp(target + LAMBDA * (later - target), -64.f, 64.f);
            }
            for_black = sign * target;
            samples[*count] = {turn.board, turn.black == black ? board.mover : board.opponent,
                               turn.label == ESTIMATE ? 0 : turn.move};
            targets[(*count)++] = target;
        }
    }
}
