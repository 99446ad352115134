// The rules, for kernels that run one thread for each item. They compile as CUDA, and as plain C++
// for a rehearsal without a GPU.

typedef unsigned long long Bitboard;
typedef long long Index;

#ifdef __CUDACC__
#define INLINE __device__ __forceinline__
#define KERNEL extern "C" __global__ void
#define FOR_EACH(item, count) \
    if (Index item = blockIdx.x * Index(blockDim.x) + threadIdx.x; item < count)
INLINE int size(Bitboard squares) { return __popcll(squares); }
#else
#define INLINE static inline
#define KERNEL extern "C" void
#define FOR_EACH(item, count) for (Index item = 0; item < count; item++)
INLINE int size(Bitboard squares) { return __builtin_popcountll(squares); }
INLINE void atomicAdd(float *sum, float term) { *sum += term; }
#endif

template <typename T> INLINE T clamp(T value, T low, T high) {
    return value < low ? low : value > high ? high : value;
}

// Moves each square one step. Directions `d` and `d ^ 1` are opposite.
INLINE Bitboard shift(Bitboard squares, int direction) {
    const int distance = direction < 2 ? 1 : 6 + direction / 2;
    const int rightward = direction / 2 == 2 ? 0 : direction / 2 == 1 ? -1 : 1;
    const int columns = direction & 1 ? -rightward : rightward;
    const Bitboard column_a = 0x0101010101010101;
    const Bitboard wrapped = columns > 0 ? column_a : columns < 0 ? column_a << 7 : 0;
    return (direction & 1 ? squares >> distance : squares << distance) & ~wrapped;
}

// The unbroken runs of `discs` that begin next to `from`.
INLINE Bitboard runs(Bitboard from, Bitboard discs, int direction) {
    Bitboard found = 0;
    for (int length = 0; length < 6; length++) found |= shift(from | found, direction) & discs;
    return found;
}

INLINE Bitboard exchange(Bitboard squares, Bitboard mask, int distance) {
    const Bitboard differing = (squares ^ squares >> distance) & mask;
    return squares ^ differing ^ differing << distance;
}

// Symmetries are numbered as in the engine: mirror the columns, mirror the rows, transpose.
INLINE Bitboard transformed(Bitboard squares, int symmetry) {
    if (symmetry & 1) {
        squares = exchange(squares, 0x0f0f0f0f0f0f0f0f, 4);
        squares = exchange(squares, 0x3333333333333333, 2);
        squares = exchange(squares, 0x5555555555555555, 1);
    }
    if (symmetry & 2) {
        squares = exchange(squares, 0x00000000ffffffff, 32);
        squares = exchange(squares, 0x0000ffff0000ffff, 16);
        squares = exchange(squares, 0x00ff00ff00ff00ff, 8);
    }
    if (symmetry & 4) {
        squares = exchange(squares, 0x00000000f0f0f0f0, 28);
        squares = exchange(squares, 0x0000cccc0000cccc, 14);
        squares = exchange(squares, 0x00aa00aa00aa00aa, 7);
    }
    return squares;
}

struct Board {
    Bitboard mover, opponent;
};

INLINE Board passed(Board board) { return {board.opponent, board.mover}; }

INLINE Bitboard empty_squares(Board board) { return ~(board.mover | board.opponent); }

INLINE Bitboard legal_moves(Board board) {
    Bitboard ends = 0;
#pragma unroll
    for (int direction = 0; direction < 8; direction++)
        ends |= shift(runs(board.mover, board.opponent, direction), direction);
    return ends & empty_squares(board);
}

INLINE Bitboard flips_towards(Board board, Bitboard move, int direction) {
    const Bitboard run = runs(move, board.opponent, direction);
    return shift(run, direction) & board.mover ? run : 0;
}

INLINE Board after(Board board, Bitboard move) {
    Bitboard flips = 0;
#pragma unroll
    for (int direction = 0; direction < 8; direction++)
        flips |= flips_towards(board, move, direction);
    return {board.opponent ^ flips, board.mover | flips | move};
}

// Gives each sample, which is `width` bitboards, its own symmetry.
KERNEL transform(Index count, Bitboard *samples, const Index *symmetries, Index width) {
    FOR_EACH(item, count) samples[item] = transformed(samples[item], symmetries[item / width]);
}

// Plays a move on each board, and then a forced pass. `over` tells which games have ended.
KERNEL play(Index count, Board *boards, const Index *squares, bool *over) {
    FOR_EACH(item, count) {
        const Board next = after(boards[item], 1ull << squares[item]);
        boards[item] = legal_moves(next) ? next : passed(next);
        over[item] = !legal_moves(boards[item]);
    }
}

KERNEL count_empties(Index count, const Board *boards, unsigned char *empties) {
    FOR_EACH(item, count) empties[item] = size(empty_squares(boards[item]));
}
