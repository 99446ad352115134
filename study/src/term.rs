//! The terms that reviews, hints and lessons use. The manual's page and the study board's list are
//! generated from this one.

/// A term of Othello or of a review, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The term as sentences spell it, in the singular.
    pub name: &'static str,
    /// One or two sentences.
    pub meaning: &'static str,
}

const fn term(name: &'static str, meaning: &'static str) -> Term {
    Term { name, meaning }
}

impl Term {
    /// Every term, in alphabetical order.
    pub const ALL: &[Self] = &[
        term(
            "best line",
            "The moves that the engine expects if both sides play as well as it can see.",
        ),
        term(
            "blunder",
            "A move that clearly loses 6 discs or more against the best move. It is marked ??.",
        ),
        term(
            "book",
            "The engine's store of opening positions, which were searched deeply beforehand.",
        ),
        term(
            "C-square",
            "A square on the edge next to a corner, such as b1 or a2. While the corner is empty, a disc there can give it away.",
        ),
        term(
            "corner",
            "One of a1, h1, a8 and h8. A disc there can never be flipped, and makes the discs beside it stable.",
        ),
        term(
            "diagonal",
            "A slanting line, above all the two from corner to corner. While one side controls every disc on it, the other cannot take a corner along it, and must first cut it by flipping one.",
        ),
        term("discs lost", "The sum of a player's losses over the game."),
        term(
            "edge",
            "One of the four sides of the board. A disc there can be flipped only along that side.",
        ),
        term(
            "exact",
            "Proven by searching to the end of the game. Any other value is an estimate.",
        ),
        term("for good", "Said of discs that best play does not flip again."),
        term(
            "frontier disc",
            "A disc that touches an empty square. The more you have, the more moves your opponent tends to have.",
        ),
        term(
            "imposed",
            "Said of an opening move that the player did not choose. It is not judged.",
        ),
        term("loss", "How many discs of final margin a move gives up against the best move."),
        term(
            "mistake",
            "A move that clearly loses 2 discs or more against the best move. It is marked ?.",
        ),
        term(
            "mobility",
            "How many moves a player can choose from. Whoever runs out of good ones must play a bad one.",
        ),
        term(
            "outflank",
            "To enclose a straight, unbroken line of the opponent's discs between a new disc and another of yours. They all flip.",
        ),
        term(
            "parity",
            "Having the last move in a region. Whoever begins a region with an odd number of squares usually also ends it.",
        ),
        term(
            "pass",
            "A turn with no move. You must pass when you can outflank nothing, and may not otherwise.",
        ),
        term(
            "perfect play",
            "Play in which both sides always choose a move that is proven to be best.",
        ),
        term(
            "poisoned",
            "Said of a move that is spoiled by a disc that it flips in another direction, such as an X-square on the diagonal.",
        ),
        term(
            "quiet move",
            "A move that flips only discs on the inside, which touch no empty square. It gives the opponent few new moves.",
        ),
        term(
            "region",
            "A group of empty squares that touch each other. It is odd or even by their number, and is named by one of them.",
        ),
        term(
            "safe move",
            "A move that is not on the X-square of an empty corner, and opens no corner to the opponent. Taking a corner always counts as safe.",
        ),
        term("stable disc", "A disc that can never be flipped again, whatever either side plays."),
        term(
            "tempo",
            "A move that gives the opponent no new safe move. The opponent must then use up one of the old ones.",
        ),
        term(
            "value",
            "The final margin in discs that the engine expects for the player who moved. A value of +4 means a win by 34 to 30.",
        ),
        term(
            "wall",
            "Four or more frontier discs of one colour, side by side. Their owner has no moves on that side until the opponent breaks through.",
        ),
        term(
            "wedge",
            "A disc played on an edge between two of the opponent's. It cannot be outflanked there, and often wins a corner.",
        ),
        term(
            "wipe-out",
            "The end of a game in which one side has lost every disc. It counts as 64 to 0.",
        ),
        term(
            "X-square",
            "The square diagonally next to a corner: b2, g2, b7 or g7. While the corner is empty, a disc there usually gives it away.",
        ),
    ];

    /// The term of this name, in any letter case and in the singular or the plural.
    pub fn named(name: &str) -> Option<Self> {
        let names = [Some(name), name.strip_suffix(['s', 'S'])];
        let is_it =
            |term: &&Self| names.iter().flatten().any(|name| term.name.eq_ignore_ascii_case(name));
        Self::ALL.iter().find(is_it).copied()
    }
}
