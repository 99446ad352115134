// The teacher's inputs: what a player would see at a glance on each square.

// Each input is a byte, in which `ON` stands for 1.
constexpr int ON = 4;

// One side's view of a square.
struct View {
    unsigned char disc, legal, flippable;
    // The flips in each direction, and the mobility that the move would leave.
    unsigned char flips[8], replies, corner_replies, next_moves;
    unsigned char mobility;
};

struct alignas(8) Inputs {
    View mover, opponent;
    unsigned char empty, empty_neighbours, odd_region, small_region, full_lines[4];
    unsigned char odd_empties, phase;
};
static_assert(sizeof(Inputs) == 40, "teacher.py has this as INPUTS");

INLINE View view(Board board, Bitboard square) {
    const Bitboard moves = legal_moves(board), corners = 0x8100000000000081;
    View seen = {};
    seen.disc = board.mover & square ? ON : 0;
    seen.mobility = size(moves) / 2;
#pragma unroll
    for (int direction = 0; direction < 8; direction++) {
        const int flips = size(flips_towards(board, moves & square, direction));
        seen.flips[direction] = flips ? flips + 2 : 0;
        if (square & runs(board.opponent, board.mover, direction) &
            runs(empty_squares(board), board.mover, direction ^ 1))
            seen.flippable = ON;
    }
    if (moves & square) {
        const Board next = after(board, square);
        const Bitboard replies = legal_moves(next);
        seen.legal = ON;
        seen.replies = clamp(ON + 2 * (size(legal_moves(passed(board))) - size(replies)), 0, 16);
        seen.corner_replies = ON * size(replies & corners);
        seen.next_moves = clamp(ON + size(legal_moves(passed(next))) - size(moves), 0, 16);
    }
    return seen;
}

INLINE Bitboard with_neighbours(Bitboard squares) {
    const Bitboard wide = squares | shift(squares, 0) | shift(squares, 1);
    return wide | wide << 8 | wide >> 8;
}

// An item is one square of one board.
KERNEL describe_squares(Index count, const Board *boards, Inputs *described) {
    FOR_EACH(item, count) {
        const Board board = boards[item / 64];
        const Bitboard square = 1ull << item % 64, empty = empty_squares(board);
        Inputs inputs = {view(board, square), view(passed(board), square)};
        Bitboard region = square & empty;
        while ((with_neighbours(region) & empty) != region)
            region = with_neighbours(region) & empty;
        inputs.empty = region ? ON : 0;
        inputs.empty_neighbours = size(with_neighbours(square) & empty);
        inputs.odd_region = ON * (size(region) % 2);
        inputs.small_region = region ? clamp(8 - size(region), 0, 8) : 0;
#pragma unroll
        for (int line = 0; line < 4; line++) {
            const Bitboard near = square | runs(square, ~0ull, 2 * line) |
                                  runs(square, ~0ull, 2 * line + 1);
            const Bitboard whole = shift(near, 2 * line) | shift(near, 2 * line + 1);
            inputs.full_lines[line] = whole & empty ? 0 : ON;
        }
        inputs.odd_empties = ON * (size(empty) % 2);
        inputs.phase = size(empty) / 4;
        described[item] = inputs;
    }
}
