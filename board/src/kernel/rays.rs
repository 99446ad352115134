/// The squares in line with one square, in the order of [`super::STEPS`]. It fills a cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays {
    /// Towards higher bits.
    pub up: [u64; 4],
    /// Towards lower bits.
    pub down: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    let directions = [(1, 0), (0, 1), (-1, 1), (1, 1)];
    let mut table = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (square, axis) = (entry / 4, entry % 4);
        let (right, down) = directions[axis];
        table[square].up[axis] = ray(square, right, down);
        table[square].down[axis] = ray(square, -right, -down);
        entry += 1;
    }
    table
};

const fn ray(square: usize, column_step: i32, row_step: i32) -> u64 {
    let (mut column, mut row) = (square as i32 % 8 + column_step, square as i32 / 8 + row_step);
    let mut squares = 0;
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        squares |= 1 << (8 * row + column);
        column += column_step;
        row += row_step;
    }
    squares
}
