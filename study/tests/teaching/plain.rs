//! Othello on an array of characters, with the players' terms as the manual defines them.

use outflank_board::Position;

/// A column and a row, from 0.
pub type At = (i32, i32);

pub const CORNERS: [At; 4] = [(0, 0), (7, 0), (0, 7), (7, 7)];
const DIRECTIONS: [At; 8] = [(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)];

pub fn at(name: &str) -> Option<At> {
    let &[column @ b'a'..=b'h', row @ b'1'..=b'8'] = name.as_bytes() else { return None };
    Some((i32::from(column - b'a'), i32::from(row - b'1')))
}

pub fn other(side: char) -> char {
    if side == 'X' { 'O' } else { 'X' }
}

pub fn squares() -> impl Iterator<Item = At> {
    (0..64).map(|index| (index % 8, index / 8))
}

pub fn touch(a: At, b: At) -> bool {
    (a.0 - b.0).abs().max((a.1 - b.1).abs()) == 1
}

/// The squares of a straight line, ends included.
pub fn between(from: At, to: At) -> Vec<At> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let steps = 0..=across.abs().max(down.abs());
    steps.map(|step| (from.0 + step * across.signum(), from.1 + step * down.signum())).collect()
}

pub fn x_square_of(corner: At) -> At {
    (corner.0.clamp(1, 6), corner.1.clamp(1, 6))
}

#[derive(Clone, Copy)]
pub struct Plain {
    cells: [char; 64],
    pub side: char,
}

impl Plain {
    pub fn new(position: Position) -> Self {
        let text = Vec::from_iter(position.to_string().chars());
        Self { cells: text[..64].try_into().unwrap(), side: text[65] }
    }

    /// `X`, `O`, `-`, or a space off the board.
    pub fn get(&self, (column, row): At) -> char {
        let is_on_board = (0..8).contains(&column) && (0..8).contains(&row);
        if is_on_board { self.cells[(8 * row + column) as usize] } else { ' ' }
    }

    pub fn flips(&self, from: At, side: char) -> Vec<At> {
        let mut flips = Vec::new();
        for (across, down) in DIRECTIONS.into_iter().filter(|_| self.get(from) == '-') {
            let ray = |step| (from.0 + step * across, from.1 + step * down);
            let end = (1..).find(|&step| self.get(ray(step)) != other(side)).unwrap();
            if self.get(ray(end)) == side {
                flips.extend((1..end).map(ray));
            }
        }
        flips
    }

    pub fn moves(&self, side: char) -> Vec<At> {
        squares().filter(|&square| !self.flips(square, side).is_empty()).collect()
    }

    /// `None` is a pass.
    pub fn play(mut self, square: Option<At>) -> Self {
        let flips = square.map_or(Vec::new(), |square| self.flips(square, self.side));
        assert_eq!(flips.is_empty(), self.moves(self.side).is_empty(), "the move is illegal");
        for (column, row) in flips.into_iter().chain(square) {
            self.cells[(8 * row + column) as usize] = self.side;
        }
        Self { side: other(self.side), ..self }
    }

    pub fn is_over(&self) -> bool {
        self.moves('X').is_empty() && self.moves('O').is_empty()
    }

    pub fn count(&self, side: char) -> usize {
        squares().filter(|&square| self.get(square) == side).count()
    }

    pub fn is_frontier(&self, disc: At) -> bool {
        squares().any(|square| touch(square, disc) && self.get(square) == '-')
    }

    pub fn safe_moves(&self) -> Vec<At> {
        let opponent = other(self.side);
        let is_safe = |&square: &At| {
            let after = self.play(Some(square));
            let endangers = |&corner: &At| {
                let opens = self.flips(corner, opponent).is_empty()
                    && !after.flips(corner, opponent).is_empty();
                opens || (self.get(corner) == '-' && x_square_of(corner) == square)
            };
            CORNERS.contains(&square) || !CORNERS.iter().any(endangers)
        };
        self.moves(self.side).into_iter().filter(is_safe).collect()
    }

    pub fn region(&self, seed: At) -> Vec<At> {
        let mut region = vec![seed];
        let joins = |region: &[At], square| {
            self.get(square) == '-'
                && !region.contains(&square)
                && region.iter().any(|&it| touch(it, square))
        };
        while let Some(square) = squares().find(|&square| joins(&region, square)) {
            region.push(square);
        }
        region
    }

    /// How many discs of `side` on an edge survive every way of filling that edge.
    pub fn stable_on(&self, edge: &[At], side: char) -> usize {
        fn strike_out(cells: Vec<char>, side: char, stable: &mut [bool]) {
            (0..8).for_each(|index| stable[index] &= cells[index] == side);
            for (empty, disc) in (0..8).flat_map(|it| [(it, 'X'), (it, 'O')]) {
                if cells[empty] != '-' || !stable.contains(&true) {
                    continue;
                }
                let mut next = cells.clone();
                let is_end = |&index: &usize| cells[index] != other(disc);
                let left = (0..empty).rfind(is_end).filter(|&it| cells[it] == disc);
                let right = (empty + 1..8).find(is_end).filter(|&it| cells[it] == disc);
                next[left.unwrap_or(empty)..=right.unwrap_or(empty)].fill(disc);
                strike_out(next, side, stable);
            }
        }
        let cells = Vec::from_iter(edge.iter().map(|&square| self.get(square)));
        let mut stable = Vec::from_iter(cells.iter().map(|&disc| disc == side));
        if !self.is_over() {
            strike_out(cells, side, &mut stable);
        }
        stable.into_iter().filter(|&is_stable| is_stable).count()
    }
}
