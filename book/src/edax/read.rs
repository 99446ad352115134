//! Reading an Edax book. Real ones have small faults, in spite of which Edax plays from them.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use outflank_board::{Bitboard, internal::Board};
use outflank_engine::Score;

use super::{MOST_LEVELS, VERSION};
use crate::format::{EDAX_MAGIC, move_code, move_from_code};
use crate::graph::Graph;
use crate::node::{Key, Leaf, Node, is_possible};
use crate::{Book, Error};

const HEADER_SIZE: usize = 42;

/// A fork of Edax keeps marks of its own in the top two bits of a position's level.
const LEVEL_BITS: u8 = 0x3f;

impl Book {
    /// Reads an Edax book. Its counts of lines and its error estimates are dropped, and so are a
    /// few illegal moves or impossible positions. A book with many of those is refused.
    pub fn read_edax(input: impl Read) -> Result<Self, Error> {
        import_edax(input).map(|(book, _)| book)
    }
}

/// Like [`Book::read_edax`], with a sentence on each kind of fault that was passed over.
pub fn import_edax(input: impl Read) -> Result<(Book, Vec<String>), Error> {
    let mut input = BufReader::new(input);
    let count = read_header(&mut input)?;
    let mut import = Import::default();
    while !input.fill_buf()?.is_empty() {
        import.positions += 1;
        let number = import.positions;
        let damaged = |fault| Error::Damaged(format!("position {number} of {count} {fault}"));
        match import.read_position(&mut input) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                return Err(damaged("is cut short"));
            }
            result => result?,
        }
        if import.faults > tolerance(number) {
            return Err(damaged("is one of many that are impossible or have an illegal move"));
        }
    }
    let (found, faults) = (import.positions, import.faults);
    let miscount = format!("its header counts {count} positions, but it has {found}");
    if found + 1 + count / 10_000 < count || (found == 0 && count > 0) {
        return Err(Error::Damaged(format!("it is cut short: {miscount}")));
    }
    let warnings = [
        (found != count).then_some(miscount),
        (faults > 0).then(|| format!("illegal moves and impossible positions left out: {faults}")),
    ];
    Ok((import.finish(), warnings.into_iter().flatten().collect()))
}

/// More faults than this in so many positions mean that the bytes are no longer a book.
fn tolerance(positions: u64) -> u64 {
    10 + positions / 100
}

/// Returns the number of positions.
fn read_header(input: &mut impl Read) -> Result<u64, Error> {
    let mut header = Vec::new();
    input.take(HEADER_SIZE as u64).read_to_end(&mut header)?;
    match *header.strip_prefix(EDAX_MAGIC).ok_or(Error::NotAnEdaxBook)? {
        _ if header.len() < HEADER_SIZE => Err(Error::Damaged("it ends within its header".into())),
        [VERSION, .., a, b, c, d] => Ok(u32::from_le_bytes([a, b, c, d]).into()),
        _ => Err(Error::Version { found: header[8].into(), known: VERSION.into() }),
    }
}

fn read_bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

#[derive(Default)]
struct Import {
    graph: Graph,
    /// Each link, with the index of its position in the graph.
    links: Vec<(u32, Leaf)>,
    positions: u64,
    faults: u64,
}

impl Import {
    fn read_position(&mut self, input: &mut impl Read) -> io::Result<()> {
        let [mover, opponent] = [read_bytes(input)?, read_bytes(input)?]
            .map(|bytes| Bitboard::from_bits(u64::from_le_bytes(bytes)));
        let _line_counts: [u8; 16] = read_bytes(input)?;
        let value = Score::from_discs(i16::from_le_bytes(read_bytes(input)?).into());
        let _estimates: [u8; 4] = read_bytes(input)?;
        let [links, level] = read_bytes(input)?;
        let links = (0..links).map(|_| read_bytes(input)).collect::<io::Result<Vec<_>>>()?;
        let leaf = read_bytes(input)?;

        let Some(position) = Key::from_board(Board { mover, opponent }).map(Key::position) else {
            self.faults += 1;
            return Ok(());
        };
        let ((canonical, symmetry), level) =
            (position.canonical(), (level & LEVEL_BITS).min(MOST_LEVELS));
        let mut valued_move = |[score, code]: [u8; 2]| {
            let value = Score::from_discs((score as i8).into());
            // Edax marks a move that it has not searched yet with an impossible score.
            if code == move_code(None) || !is_possible(value) || position.is_over() {
                return None;
            }
            let mv = move_from_code(code).filter(|&mv| position.play(mv).is_ok());
            self.faults += u64::from(mv.is_none());
            Some(Leaf { mv: symmetry.of_move(mv?), value, level })
        };
        let value = if is_possible(value) { value } else { Score::default() };
        let node = Node { value, level, is_study_only: false, leaf: valued_move(leaf) };
        let (index, _) = self.graph.nodes.insert_full(Key::of(canonical), node);
        self.links.extend(links.into_iter().filter_map(valued_move).map(|it| (index as u32, it)));
        Ok(())
    }

    /// A pruned book may link to positions that it lacks. The best such link competes for the leaf.
    fn finish(self) -> Book {
        let Self { mut graph, links, .. } = self;
        for (index, link) in links {
            let (&key, &node) = graph.nodes.get_index(index as usize).expect("it was inserted");
            let is_open = |leaf: &Leaf| key.after(leaf.mv).is_some_and(|it| !graph.contains(it));
            if is_open(&link) && node.leaf.filter(is_open).is_none_or(|it| it.value < link.value) {
                graph.nodes[index as usize].leaf = Some(link);
            }
        }
        graph.back_up();
        graph.into_book()
    }
}
