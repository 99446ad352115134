//! The course for beginners: a few sentences on each subject, and then problems to solve.

#[cfg(test)]
mod finder;
mod idea;
mod problem;

use idea::Idea;
pub use problem::{BadProblem, Feedback, Problem};

/// One problem a line, found by the engine. `finder.rs` writes this file.
const PROBLEMS: &str = include_str!("problems.txt");

/// One lesson of the course.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// One word, by which a command line and the stored progress know the lesson.
    pub name: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// What it teaches, in short paragraphs.
    pub text: &'static [&'static str],
    /// What each problem practises, and about how many empty squares it has.
    plan: &'static [(Idea, u32)],
}

impl Lesson {
    /// The lessons, in the order in which they build on each other.
    pub const COURSE: [Self; 7] = [
        Self {
            name: "outflanking",
            title: "Outflanking",
            text: &[
                "Black and White take turns to put down one disc, and Black begins. Whoever has more discs at the end wins.",
                "Your new disc must outflank: it and another of yours must enclose a straight, unbroken line of the opponent's discs. That line can run along a row, a column or a diagonal. Every disc that you outflank flips to your colour.",
            ],
            plan: &[
                (Idea::FirstMove, 60),
                (Idea::Row, 55),
                (Idea::Column, 53),
                (Idea::Diagonal, 52),
                (Idea::SeveralLines, 50),
            ],
        },
        Self {
            name: "passing",
            title: "Passing and the end",
            text: &[
                "If you cannot outflank anything, you must pass, and your opponent moves again. If you have a move you must play, even if it is a bad one.",
                "The game ends when neither side can move. Usually the board is full by then, but a side that loses its last disc has lost at once.",
            ],
            plan: &[
                (Idea::MoveOrPass, 5),
                (Idea::Pass, 4),
                (Idea::ForcePass, 7),
                (Idea::WipeOut, 50),
            ],
        },
        Self {
            name: "corners",
            title: "Corners and the squares beside them",
            text: &[
                "Nothing can outflank a disc in a corner, so it is yours for good.",
                "Your opponent can reach a corner only by flipping a disc of yours beside it. So while a corner is empty, beware of the X-square, diagonally next to it, and of the two C-squares, next to it on the edges.",
            ],
            plan: &[
                (Idea::TakeCorner, 44),
                (Idea::TakeCorner, 32),
                (Idea::GuardCorner, 32),
                (Idea::GuardCorner, 24),
            ],
        },
        Self {
            name: "edges",
            title: "Edges",
            text: &[
                "A disc on an edge can be outflanked only along that edge. An unbroken row that begins in your corner is stable: it can never be flipped.",
                "A gap between two discs on an edge is a weakness. A disc played into it is a wedge. It cannot be outflanked there, and it often wins the corner.",
            ],
            plan: &[
                (Idea::StableEdge, 34),
                (Idea::StableEdge, 26),
                (Idea::Wedge, 32),
                (Idea::Wedge, 24),
            ],
        },
        Self {
            name: "mobility",
            title: "Fewer discs, more moves",
            text: &[
                "Only the final count matters, and flipping many discs early usually loses. Each frontier disc, one that touches an empty square, gives your opponent something to outflank.",
                "So look for a quiet move, which flips only discs on the inside. You keep your choices while your opponent's run out. A player with no safe move left has to offer you a corner.",
            ],
            plan: &[
                (Idea::Quiet, 46),
                (Idea::Quiet, 38),
                (Idea::LastSafeMove, 32),
                (Idea::LastSafeMove, 24),
            ],
        },
        Self {
            name: "parity",
            title: "Parity",
            text: &[
                "Near the end, the empty squares fall apart into regions. The last move in a region is worth having, because little of what it flips can be flipped back.",
                "If the players take turns, whoever begins a region with an odd number of squares also ends it. That is parity: play into the odd regions, and let your opponent begin the even ones.",
            ],
            plan: &[(Idea::OddRegion, 3), (Idea::OddRegion, 5), (Idea::OddRegion, 7)],
        },
        Self {
            name: "counting",
            title: "Counting an endgame",
            text: &[
                "With a few squares left you can work out the result. Follow only your own discs, and begin with how many you have.",
                "For your move, add the disc that you put down and those that it flips. For your opponent's, subtract those that it flips, and remember which have changed colour on the way. On a full board, 33 discs win.",
            ],
            plan: &[(Idea::Count, 1), (Idea::Count, 2), (Idea::Count, 3)],
        },
    ];

    /// The lesson's problems, from the easiest. Black is to move in each.
    pub fn problems(&self) -> Vec<Problem> {
        let problems =
            PROBLEMS.lines().map(|line| line.parse().expect("a test reads every problem"));
        problems.filter(|it: &Problem| self.plan.iter().any(|&(idea, _)| idea == it.idea)).collect()
    }
}
