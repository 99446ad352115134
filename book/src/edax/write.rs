//! Writing a book for Edax.

use std::io::{self, BufWriter, Write};

use outflank_engine::Score;

use super::{MOST_LEVELS, VERSION};
use crate::format::{EDAX_MAGIC, move_code};
use crate::graph::Graph;
use crate::node::{Key, Node};
use crate::{Book, DEFAULT_LEVEL, FEWEST_EMPTIES};

const RELEASE: u8 = 4;
/// The score beside a leaf that is no move, unless the game is over.
const NO_SCORE: i8 = -127;
/// How far Edax should doubt a midgame value and an endgame value, in discs: its own defaults.
const ERROR_MARGINS: [i16; 2] = [2, 1];

impl Book {
    /// Writes the book for Edax, which keeps values in whole discs.
    pub fn write_edax(&self, out: impl Write) -> io::Result<()> {
        let (mut out, graph) = (BufWriter::new(out), Graph::from(self));
        let level = graph.nodes.values().map(|node| node.level.min(MOST_LEVELS).into()).max();
        let level = level.unwrap_or(DEFAULT_LEVEL);
        let empties = graph.nodes.keys().map(|key| key.position().empties());
        let empties = empties.fold(FEWEST_EMPTIES, u32::min);
        let count = i32::try_from(self.len()).map_err(io::Error::other)?;
        let [midgame_error, endgame_error] = ERROR_MARGINS.map(i32::from);
        out.write_all(EDAX_MAGIC)?;
        // The date stays empty, so that a book always gives the same bytes.
        out.write_all(&[VERSION, RELEASE, 0, 0, 0, 0, 0, 0, 0, 0])?;
        for field in [level as i32, empties as i32, midgame_error, endgame_error, 0, count] {
            out.write_all(&field.to_le_bytes())?;
        }
        for (&key, &node) in &graph.nodes {
            write_position(&mut out, &graph, key, node)?;
        }
        out.flush()
    }
}

fn write_position(out: &mut impl Write, graph: &Graph, key: Key, node: Node) -> io::Result<()> {
    let link = |(mv, child)| Some((mv, -graph.nodes.get(&child)?.value));
    let links: Vec<_> = key.children().filter_map(link).collect();
    let whole = |value: Score| value.discs().round() as i8;
    let entry = |mv, value| [whole(value) as u8, move_code(mv)];
    let leaf = match node.leaf.filter(|leaf| links.iter().all(|&(mv, _)| mv != leaf.mv)) {
        Some(leaf) => entry(Some(leaf.mv), leaf.value),
        // Edax values a finished game by its leaf.
        None if key.position().is_over() => entry(None, node.value),
        None => [NO_SCORE as u8, move_code(None)],
    };

    out.write_all(&key.board().mover.bits().to_le_bytes())?;
    out.write_all(&key.board().opponent.bits().to_le_bytes())?;
    // No line has been won, drawn or lost, and this is one line.
    out.write_all([0_u32, 0, 0, 1].map(u32::to_le_bytes).as_flattened())?;
    let (value, doubt) = (i16::from(whole(node.value)), ERROR_MARGINS[0]);
    out.write_all([value, value - doubt, value + doubt].map(i16::to_le_bytes).as_flattened())?;
    out.write_all(&[links.len() as u8, node.level.min(MOST_LEVELS)])?;
    links.iter().try_for_each(|&(mv, value)| out.write_all(&entry(Some(mv), value)))?;
    out.write_all(&leaf)
}
