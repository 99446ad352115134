//! What a problem practises: its question, which moves answer it, and what is said of them.

use outflank_board::{Bitboard, Move, Position, Square};
use serde::{Deserialize, Serialize};

use crate::features::{frontier, is_wedge, moves_of, regions, safe_moves};
use crate::phrases::{counted, listed};

/// What a problem practises. The sentences speak to the player of Black, except in a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Idea {
    FirstMove,
    Row,
    Column,
    Diagonal,
    SeveralLines,
    MoveOrPass,
    Pass,
    ForcePass,
    WipeOut,
    TakeCorner,
    GuardCorner,
    StableEdge,
    Wedge,
    Quiet,
    LastSafeMove,
    OddRegion,
    Count,
}

/// Whether a legal move answers the question, a sentence that says why, and the squares it is
/// about.
pub struct Remark {
    pub is_right: bool,
    pub text: String,
    pub squares: Bitboard,
}

impl Idea {
    pub fn question(self) -> &'static str {
        match self {
            Self::FirstMove => "Put a disc where it outflanks a white one.",
            Self::Row => "Outflank along a row, from side to side.",
            Self::Column => "Outflank along a column, up or down.",
            Self::Diagonal => "Outflank along a diagonal.",
            Self::SeveralLines => "Outflank in two directions with one disc.",
            Self::MoveOrPass | Self::Pass => "Play a move if you have one. If not, pass.",
            Self::ForcePass => "Find the move after which White must pass.",
            Self::WipeOut => "End the game now: flip every white disc.",
            Self::TakeCorner => "Take a disc that can never be flipped.",
            Self::GuardCorner => "Find the only move that does not let White take a corner.",
            Self::StableEdge => "Gain stable discs along an edge.",
            Self::Wedge => "Play a wedge, and win a corner with it.",
            Self::Quiet => "Find the quiet move.",
            Self::LastSafeMove => "Leave White without a safe move.",
            Self::OddRegion => "Only one move wins. Let parity find it.",
            Self::Count => "Both sides play their best.",
        }
    }

    /// While the rules are being learned, finding the legal moves is the exercise.
    pub fn shows_legal_moves(self) -> bool {
        use Idea::*;
        !matches!(self, Row | Column | Diagonal | SeveralLines | MoveOrPass | Pass | Count)
    }

    /// Judges a legal move.
    pub fn remark(self, before: Position, mv: Move) -> Remark {
        let (Some(square), Ok(after)) = (mv.square(), before.play(mv)) else {
            let text = "You outflank nothing anywhere, so White moves again.".into();
            return Remark { is_right: true, text, squares: Bitboard::EMPTY };
        };
        let (me, flips) = (before.side(), before.flips(square));
        let flipped = counted(flips, "disc");
        let along = |line: &str, is_on_it: fn(u8, u8) -> bool| {
            let offsets = |it: &Square| {
                is_on_it(it.column().abs_diff(square.column()), it.row().abs_diff(square.row()))
            };
            match flips.into_iter().filter(offsets).collect() {
                Bitboard::EMPTY => {
                    (false, format!("is legal, but flips nothing along {line}"), flips)
                }
                discs => (true, format!("flips {} along {line}", counted(discs, "disc")), discs),
            }
        };
        let (is_right, text, squares) = match self {
            Self::FirstMove | Self::MoveOrPass | Self::Pass | Self::Count => {
                (true, format!("outflanks {}", listed(flips, "and")), flips)
            }
            Self::Row => along("a row", |_, down| down == 0),
            Self::Column => along("a column", |across, _| across == 0),
            Self::Diagonal => along("a diagonal", |across, down| across == down),
            Self::SeveralLines => {
                let directions = flips & square.bitboard().neighbors();
                (
                    directions.len() > 1,
                    format!("flips {flipped} in {}", counted(directions, "direction")),
                    flips,
                )
            }
            Self::ForcePass => match after.legal_moves() {
                Bitboard::EMPTY => {
                    (true, "leaves White no move, so you play again".into(), Bitboard::EMPTY)
                }
                replies => (false, format!("lets White play {}", listed(replies, "or")), replies),
            },
            Self::WipeOut => match after.discs(!me) {
                Bitboard::EMPTY => (
                    true,
                    "leaves White no disc. Neither side can move, and you have won".into(),
                    flips,
                ),
                left => (false, format!("leaves White {}", counted(left, "disc")), left),
            },
            Self::TakeCorner if Bitboard::CORNERS.contains(square) => {
                (true, "is a corner, so no line can ever enclose it".into(), square.bitboard())
            }
            Self::TakeCorner => (false, "is not a corner".into(), Bitboard::EMPTY),
            Self::GuardCorner => match after.legal_moves() & Bitboard::CORNERS {
                Bitboard::EMPTY => (true, "keeps White out of the corners".into(), Bitboard::EMPTY),
                corners => (
                    false,
                    format!("lets White take the corner {}", listed(corners, "or")),
                    corners,
                ),
            },
            Self::StableEdge => match after.stable_discs(me)
                & !before.stable_discs(me)
                & Bitboard::EDGES
            {
                Bitboard::EMPTY => {
                    (false, "makes no disc on an edge stable".into(), Bitboard::EMPTY)
                }
                discs => {
                    (true, format!("gains {} on the edge", counted(discs, "stable disc")), discs)
                }
            },
            Self::Wedge if is_wedge(after, square, me) => {
                let corners = moves_of(after, me) & Bitboard::CORNERS;
                (
                    true,
                    format!("is a wedge, and you threaten to take {}", listed(corners, "or")),
                    corners,
                )
            }
            Self::Wedge => {
                (false, "is not between two white discs on an edge".into(), Bitboard::EMPTY)
            }
            Self::Quiet => match flips & frontier(after, me) {
                Bitboard::EMPTY => (
                    true,
                    format!("flips {flipped} on the inside, and none on the frontier"),
                    flips,
                ),
                discs => (false, format!("flips {}", counted(discs, "frontier disc")), discs),
            },
            Self::LastSafeMove => match safe_moves(after) {
                Bitboard::EMPTY => {
                    let left = after.legal_moves();
                    (
                        true,
                        format!(
                            "leaves White only {}, which puts a corner at risk",
                            listed(left, "or")
                        ),
                        left,
                    )
                }
                safe => (false, format!("lets White play safely at {}", listed(safe, "or")), safe),
            },
            Self::OddRegion => {
                let region =
                    regions(before).into_iter().find(|it| it.contains(square)).unwrap_or_default();
                let is_odd = region.len() % 2 == 1;
                let (kind, last) =
                    if is_odd { ("odd", "you move") } else { ("even", "White moves") };
                (
                    is_odd,
                    format!(
                        "is in an {kind} region of {}, where {last} last",
                        counted(region, "square")
                    ),
                    region,
                )
            }
        };
        Remark { is_right, text: format!("{square} {text}."), squares }
    }
}
