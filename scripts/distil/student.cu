// The first layer of the engine's network, as in engine/src/eval, and its gradient.

constexpr int SLOTS = 96, CHANNELS = 64;
constexpr int MOBILITY_SLOT = 46, EMPTIES_SLOT = 47, MOVE_SLOTS = 48, HASHED_SLOTS = 64;

// These two lie in memory as they do in a weights file.
struct Layout {
    short powers[64][64];
    int origins[64];
};
struct HashedPatterns {
    unsigned masks[32], origins[32], sizes[32];
};

INLINE int pattern_index(const Layout *layout, Board board, int slot) {
    int index = 0;
#pragma unroll
    for (int square = 0; square < 64; square++) {
        const int digit = int(board.mover >> square & 1) - int(board.opponent >> square & 1);
        index += digit * layout->powers[square][slot];
    }
    return index;
}

// Rows 1, 2, 8 and 7, and then columns a, b, h and g.
INLINE int outer_line(Bitboard squares, int line) {
    return transformed(squares, line & 4) >> 8 * (line & 2 ? 7 - line % 2 : line % 2) & 0xff;
}

// An item is one orientation of one board, which is every eighth slot.
KERNEL select_rows(Index count, const Board *boards, const Layout *layout,
                   const HashedPatterns *hashed, int *selected) {
    FOR_EACH(item, count) {
        const Board board = boards[item / 8];
        const Bitboard moves = legal_moves(board), replies = legal_moves(passed(board));
        const int orientation = item % 8;
        int *rows = selected + item / 8 * SLOTS;
        for (int slot = orientation; slot < HASHED_SLOTS; slot += 8) {
            const int mobility = clamp(size(moves), 0, 19) * 20 + clamp(size(replies), 0, 19);
            const int index = slot < MOBILITY_SLOT    ? pattern_index(layout, board, slot)
                              : slot == MOBILITY_SLOT ? mobility
                              : slot == EMPTIES_SLOT  ? size(empty_squares(board))
                              : outer_line(slot < MOVE_SLOTS + 8 ? moves : replies, orientation);
            rows[slot] = layout->origins[slot] + index;
        }
        const int inverse = orientation == 5 ? 6 : orientation == 6 ? 5 : orientation;
        const unsigned mine = transformed(board.mover | moves, inverse);
        const unsigned theirs = transformed(board.opponent | replies, inverse);
        const unsigned discs = transformed(board.mover | board.opponent, inverse);
        for (int slot = orientation; slot < SLOTS - HASHED_SLOTS; slot += 8) {
            const unsigned mask = hashed->masks[slot];
            const unsigned hash = (mine & mask) * 0x9e3779b1u + (theirs & mask) * 0x85ebca6bu +
                                  (discs & mask) * 0xc2b2ae35u;
            rows[HASHED_SLOTS + slot] =
                hashed->origins[slot] + ((hash >> 16) * hashed->sizes[slot] >> 16);
        }
    }
}

// The channel that a row in this orientation adds to a `channel` of the sum.
INLINE int source_channel(int orientation, int channel) {
    const int swapped = (orientation & 4) | (orientation & 1) << 1 | (orientation & 2) >> 1;
    return channel ^ ((channel ^ orientation) & 4 ? swapped : orientation);
}

// The engine adds bytes, and stops at their limits.
INLINE float saturated(float sum) { return clamp(sum, -128.f / 64, 127.f / 64); }

// An item is one channel of one board.
KERNEL sum_rows(Index count, const int *selected, const float *table, float *sums) {
    FOR_EACH(item, count) {
        const int *rows = selected + item / CHANNELS * SLOTS;
        float sum = 0;
        for (int orientation = 0; orientation < 8; orientation++) {
            const int channel = source_channel(orientation, item % CHANNELS);
            float part = 0;
#pragma unroll
            for (int round = 0; round < SLOTS / 8; round++)
                part = saturated(part + table[rows[8 * round + orientation] * CHANNELS + channel]);
            sum = saturated(sum + part);
        }
        sums[item] = sum;
    }
}

// The reverse of `sum_rows`.
KERNEL add_row_gradients(Index count, const int *selected, const float *by_sum, float *by_table) {
    FOR_EACH(item, count) {
        const int *rows = selected + item / CHANNELS * SLOTS;
        const float derivative = by_sum[item];
#pragma unroll 8
        for (int slot = 0; slot < SLOTS; slot++) {
            const int channel = source_channel(slot % 8, item % CHANNELS);
            atomicAdd(&by_table[rows[slot] * CHANNELS + channel], derivative);
        }
    }
}
