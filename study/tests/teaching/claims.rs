//! Reads the sentence of a reason, and checks each thing that it says on a plain board.

use outflank_board::{Move, Position};
use outflank_engine::Score;

use crate::plain::{At, CORNERS, Plain, at, between, other, touch, x_square_of};

/// Checks a reason, and returns the patterns of its clauses. Each move comes with its line and score.
pub fn check(text: &str, position: Position, moves: [(&[Move], Score); 2]) -> [String; 2] {
    let (first, second) = text.strip_suffix('.').unwrap().split_once("; ").unwrap();
    let clauses = [first.to_owned(), with_subject(second, first)];
    let [better, worse] = moves.map(|(line, score)| {
        let clause = clauses.iter().find(|it| it.starts_with(&format!("{} ", line[0]))).unwrap();
        let claim = Claim::new(clause, position, line, score);
        (claim.merit(), claim.pattern)
    });
    assert!(better.0 > worse.0, "it favours the worse move");
    [better.1, worse.1]
}

/// Writes out the corner, edge or region that the second clause calls "it".
fn with_subject(second: &str, first: &str) -> String {
    let words = Vec::from_iter(first.split([' ', ',']));
    let subject = words.windows(2).enumerate().find_map(|(index, pair)| match pair {
        ["the", "corner"] => Some(format!(
            "the corner {}",
            words.get(index + 2).filter(|it| at(it).is_some()).unwrap_or(&"")
        )),
        ["the", "edge"] => Some(words[index..index + 3].join(" ")),
        ["the", "odd" | "even"] => Some(words[index..index + 8].join(" ")),
        _ => None,
    });
    let Some(subject) = subject else { return second.into() };
    let marked = format!("{second} ").replace(": it ", ": THE MOVE ").replace(" it,", " it ,");
    marked.replace(" it ", &format!(" {subject} ")).replace("THE MOVE", "it")
}

/// One clause, with the line of the move that it is about.
struct Claim {
    /// The words, with `@` for a square, `#` for a number, and `Me` or `You` for a side.
    pattern: String,
    /// The squares after the move itself.
    squares: Vec<At>,
    numbers: Vec<usize>,
    /// How many moves of the line the clause quotes.
    quoted: usize,
    line: Vec<Option<At>>,
    /// The board before each move, and after the last.
    boards: Vec<Plain>,
    score: Score,
}

impl Claim {
    fn new(clause: &str, position: Position, moves: &[Move], score: Score) -> Self {
        let line = Vec::from_iter(moves.iter().map(|mv| at(&mv.to_string())));
        let mut boards = vec![Plain::new(position)];
        line.iter().for_each(|&square| boards.push(boards[boards.len() - 1].play(square)));
        let (words, quote) = clause.trim().split_once(" (after ").unwrap_or((clause, ""));
        let quote = Vec::from_iter(quote.trim_end_matches(')').split_whitespace().map(at));
        assert!(line.starts_with(&quote), "it quotes another line");

        let (mut squares, mut numbers) = (Vec::new(), Vec::new());
        let mover = position.side().to_string();
        let words = words.replace("'s", "").replace("-square", "square");
        let pattern =
            words.split([' ', ',', ':', '-']).filter(|it| !it.is_empty()).skip(1).map(|word| {
                let number = word.parse().ok().or((word == "no").then_some(0));
                squares.extend(at(word));
                numbers.extend(number);
                match word {
                    _ if at(word).is_some() => "@",
                    _ if number.is_some() => "#",
                    _ if word == mover => "Me",
                    "Black" | "White" => "You",
                    "discs" | "moves" => &word[..4],
                    _ => word,
                }
            });
        let pattern = Vec::from_iter(pattern).join(" ");
        Self { pattern, squares, numbers, quoted: quote.len().max(1), line, boards, score }
    }

    /// Asserts what the clause says, and returns how good that is for the mover.
    fn merit(&self) -> i32 {
        let (before, after) = (self.boards[0], self.boards[1]);
        let (me, you, played) = (before.side, after.side, self.line[0].unwrap());
        let flips = before.flips(played, me);
        let stated = |count: usize| {
            assert_eq!(self.numbers, [count]);
            count as i32
        };
        let fact = |is_true: bool, merit: i32| {
            assert!(is_true, "`{}` is false", self.pattern);
            merit
        };
        let square = |index: usize| self.squares[index];
        // The corner has no name if the better move is that corner.
        let named = self.squares.iter().copied().find(|it| CORNERS.contains(it));
        let corner =
            || named.or(self.line[self.quoted - 1].filter(|it| CORNERS.contains(it))).unwrap();
        let taken_by = |side| {
            self.line[self.quoted - 1] == Some(corner())
                && self.boards[self.quoted - 1].side == side
        };
        let new_moves =
            || after.safe_moves().into_iter().filter(|it| !before.moves(you).contains(it)).count();
        let is_wall = |board: Plain, side| {
            let wall = between(square(0), square(1));
            let is_straight = square(0).0 == square(1).0 || square(0).1 == square(1).1;
            is_straight
                && wall.len() >= 4
                && wall.iter().any(|it| flips.contains(it))
                && wall.iter().all(|&it| board.get(it) == side && board.is_frontier(it))
        };
        let (shown, end) = (self.boards[self.quoted], self.boards[self.line.len()]);
        match self.pattern.as_str() {
            "lets You take every disc" => fact(self.score.discs() == -64.0, -1),
            "lets Me take every disc" => fact(self.score.discs() == 64.0, 1),
            "avoids a wipe out" => fact(self.score.discs() > -64.0, 0),
            "misses the wipe out" => fact(self.score.discs() < 64.0, 0),

            "takes the corner" => fact(CORNERS.contains(&played), 1),
            "wins the corner @" => fact(taken_by(me), 1),
            "wins the corner @ for Me" => fact(end.get(corner()) == me, 1),
            "wins the corner @ by a wedge" => fact(self.wedges(played, me) && taken_by(me), 1),
            "wins the corner @ by a wedge at @" => {
                fact(self.wedges(square(1), me) && taken_by(me), 1)
            }
            "wins the corner @ by cutting the diagonal with @" => {
                fact(self.cuts(square(1), square(0), me) && taken_by(me), 1)
            }
            "misses the corner" => fact(
                self.boards[0]
                    .moves(me)
                    .iter()
                    .any(|it| CORNERS.contains(it) && end.get(*it) != me),
                0,
            ),
            "misses the corner @" => fact(end.get(corner()) != me, 0),
            "keeps You out of the corner @" => fact(
                self.boards.iter().skip(1).step_by(2).all(|it| it.flips(corner(), you).is_empty()),
                0,
            ),
            "does not risk the corner @" => {
                let x_square = x_square_of(corner());
                fact(after.get(x_square) != me, 0)
            }
            risk if risk.contains("Xsquare") && risk.contains(" which ") => {
                let (cause, effect) = risk.split_once(" which ").unwrap();
                let x_square = x_square_of(corner());
                assert_eq!(
                    effect == "opens the corner @ to You",
                    after.moves(you).contains(&corner())
                );
                assert!(after.get(corner()) == '-' && !before.moves(you).contains(&corner()));
                match cause {
                    "is an Xsquare" => fact(played == x_square, -1),
                    _ => fact(square(0) == x_square && flips.contains(&x_square), -1),
                }
            }
            given if given.contains("the corner") => {
                let how = match given.replace("the corner @", "the corner").as_str() {
                    "gives the corner to You" => before.flips(corner(), you).is_empty(),
                    "leaves the corner to You" => !before.flips(corner(), you).is_empty(),
                    "is an Xsquare and gives the corner to You" => played == x_square_of(corner()),
                    "is a Csquare and gives the corner to You" => {
                        touch(played, corner()) && played != x_square_of(corner())
                    }
                    "is poisoned it flips @ on the diagonal and gives the corner to You" => {
                        square(0) == x_square_of(corner()) && flips.contains(&square(0))
                    }
                    "lets You wedge at @ and take the corner" => self.wedges(square(0), you),
                    "lets You cut the diagonal with @ and take the corner" => {
                        self.cuts(square(0), corner(), you)
                    }
                    unknown => panic!("no check for `{unknown}`"),
                };
                fact(how && taken_by(you), -1)
            }

            "gives Me # stable disc on the edge @ @" => {
                stated(shown.stable_on(&between(square(0), square(1)), me))
            }
            "gives You # stable disc on the edge @ @" => {
                -stated(shown.stable_on(&between(square(0), square(1)), you))
            }

            parity if parity.contains("region of # squares at @") => {
                let region = before.region(square(0));
                assert_eq!(stated(region.len()) % 2 == 0, parity.contains("even"));
                let last =
                    self.line.iter().rposition(|it| it.is_some_and(|it| region.contains(&it)));
                let (first_word, is_mine) =
                    (parity.split(" the ").next().unwrap(), self.boards[last.unwrap()].side == me);
                match first_word {
                    "keeps parity Me move first and last in" => {
                        fact(region.contains(&played) && is_mine, 1)
                    }
                    "gives up parity Me move first in" => {
                        fact(region.contains(&played) && !is_mine, -1)
                    }
                    "gets Me" => fact(is_mine, 1),
                    "gives You" => fact(!is_mine, -1),
                    unknown => panic!("no check for `{unknown}`"),
                }
            }
            "flips # disc for good" => stated(self.kept(0)),
            "lets You flip # disc for good" => -stated(self.kept(1)),

            "gives You # new safe move" => -stated(new_moves()),
            "gains a tempo it gives You # new safe move" => fact(new_moves() == 0, stated(0)),
            "leaves You wall standing and gives You # new safe move" => -stated(new_moves()),
            "breaks through the wall @ @ and gives You # new safe move" => {
                fact(is_wall(before, you), -stated(new_moves()))
            }
            "builds the wall @ @ and gives You # new safe move" => {
                fact(is_wall(after, me), -stated(new_moves()))
            }
            "is a quiet move which flips # frontier disc" | "flips # frontier disc" => {
                -stated(flips.iter().filter(|&&disc| after.is_frontier(disc)).count())
            }
            "controls the diagonal @ @ and leaves You # safe move" => {
                let diagonal = between(square(0), square(1));
                fact(
                    diagonal.contains(&played) && diagonal.iter().all(|&it| after.get(it) != you),
                    -stated(after.safe_moves().len()),
                )
            }
            "leaves You # safe move" => fact(shown.side == you, -stated(shown.safe_moves().len())),
            "leaves Me # safe move" => fact(shown.side == me, stated(shown.safe_moves().len())),
            unknown => panic!("no check for `{unknown}`"),
        }
    }

    /// The boards before and after `side` plays a square within the quoted moves.
    fn around(&self, square: At, side: char) -> (Plain, Plain) {
        let index = self.line[..self.quoted].iter().position(|&it| it == Some(square)).unwrap();
        assert_eq!(self.boards[index].side, side);
        (self.boards[index], self.boards[index + 1])
    }

    fn wedges(&self, (column, row): At, side: char) -> bool {
        let (_, after) = self.around((column, row), side);
        let flanks = match (column, row) {
            (0 | 7, _) => [(column, row - 1), (column, row + 1)],
            (_, 0 | 7) => [(column - 1, row), (column + 1, row)],
            _ => return false,
        };
        flanks.iter().all(|&flank| after.get(flank) == other(side))
    }

    fn cuts(&self, square: At, corner: At, side: char) -> bool {
        let diagonal = between(corner, (7 - corner.0, 7 - corner.1));
        let holds = |board: Plain| diagonal.iter().any(|&it| board.get(it) == side);
        let (before, after) = self.around(square, side);
        !holds(before) && holds(after)
    }

    /// The discs that one move of the line flips, and that never change again.
    fn kept(&self, index: usize) -> usize {
        let board = self.boards[index];
        let flips = self
            .line
            .get(index)
            .copied()
            .flatten()
            .map_or(Vec::new(), |it| board.flips(it, board.side));
        assert!(self.boards[self.line.len()].is_over());
        flips
            .iter()
            .filter(|&&disc| self.boards[index + 1..].iter().all(|it| it.get(disc) == board.side))
            .count()
    }
}
