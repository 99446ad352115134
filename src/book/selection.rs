//! The flags by which `book list` and `book trim` pick lines.

use outflank_book::Selection;
use outflank_engine::Score;

#[derive(clap::Args)]
pub struct SelectionArgs {
    /// Only the first N moves of the game
    #[arg(long, value_name = "N", visible_alias = "moves")]
    depth: Option<u32>,
    /// Only lines that lose at most this much against the best moves, both sides together
    #[arg(long, value_name = "DISCS", value_parser = parse_loss)]
    loss: Option<Score>,
    /// At most N positions: those on the shortest and best lines
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
}

impl SelectionArgs {
    pub fn to_selection(&self) -> Selection {
        let mut selection = Selection::default();
        (selection.depth, selection.loss) = (self.depth, self.loss);
        selection.positions = self.positions;
        selection
    }
}

fn parse_loss(text: &str) -> Result<Score, &'static str> {
    let discs = text.parse().ok().filter(|discs| (0.0..=10_000.0).contains(discs));
    discs.map(Score::nearest).ok_or("give a number of discs from 0, such as 2 or 0.5")
}
