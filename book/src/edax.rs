//! Edax's `book.dat`: a header, then each position with its links and its leaf.

use std::collections::HashMap;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};

use outflank_board::{Bitboard, Move, internal::Board};

use crate::FEWEST_EMPTIES;
use crate::format::{EDAX_MAGIC, move_code, move_from_code};
use crate::graph::Graph;
use crate::node::{Key, Leaf, Node, Value};
use crate::{Book, DEFAULT_LEVEL, Error};

const VERSION: u8 = 4;
const RELEASE: u8 = 4;
/// The score beside a leaf that is no move.
const NO_SCORE: i8 = -127;
/// How far Edax should doubt a midgame value and an endgame value, in discs: its own defaults.
const ERROR_MARGINS: [i16; 2] = [2, 1];

impl Book {
    /// Reads an Edax book. Its counts of lines and its error estimates are dropped.
    pub fn read_edax(input: impl Read) -> Result<Self, Error> {
        let mut input = BufReader::new(input);
        let count = read_header(&mut input)?;
        let mut graph = Graph::default();
        let mut links = HashMap::new();
        for number in 1..=count {
            let damaged = |fault| Error::Damaged(format!("position {number} of {count} {fault}"));
            let (key, node, own_links) = match read_position(&mut input) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                    Err(damaged("is cut short"))
                }
                result => result?.map_err(damaged),
            }?;
            graph.nodes.insert(key, node);
            links.insert(key, own_links);
        }
        if input.read(&mut [0])? > 0 {
            return Err(Error::Damaged(format!("it goes on after its {count} positions")));
        }
        // A pruned book may link to positions that it lacks. Their values are still good.
        for (key, links) in links {
            let node = graph.nodes[&key];
            let is_open = |leaf: &Leaf| key.after(leaf.mv).is_some_and(|it| !graph.contains(it));
            let open = links.into_iter().chain(node.leaf).filter(is_open);
            let leaf = open.max_by_key(|leaf| leaf.value).or(node.leaf);
            graph.nodes.insert(key, Node { leaf, ..node });
        }
        graph.back_up();
        Ok(graph.to_book())
    }

    /// Writes the book for Edax, which keeps values in whole discs.
    pub fn write_edax(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let level = self.nodes().map(|(_, node)| node.level.into()).max().unwrap_or(DEFAULT_LEVEL);
        let empties = self.nodes().map(|(key, _)| key.position().empties());
        let count = i32::try_from(self.len()).map_err(io::Error::other)?;
        let [midgame_error, endgame_error] = ERROR_MARGINS.map(i32::from);
        out.write_all(EDAX_MAGIC)?;
        // The date stays empty, so that a book always gives the same bytes.
        out.write_all(&[VERSION, RELEASE, 0, 0, 0, 0, 0, 0, 0, 0])?;
        let empties = empties.fold(FEWEST_EMPTIES, u32::min);
        for field in [level as i32, empties as i32, midgame_error, endgame_error, 0, count] {
            out.write_all(&field.to_le_bytes())?;
        }
        self.nodes().try_for_each(|(key, node)| self.write_position(&mut out, key, node))?;
        out.flush()
    }

    fn write_position(&self, out: &mut impl Write, key: Key, node: Node) -> io::Result<()> {
        let link = |(mv, child)| Some((mv, -self.node(child)?.value));
        let links: Vec<_> = key.children().filter_map(link).collect();
        let leaf = node.leaf.filter(|leaf| links.iter().all(|&(mv, _)| mv != leaf.mv));
        let whole = |value: Value| value.discs().round() as i8;
        let entry = |mv, value| [whole(value) as u8, move_code(Some(mv))];

        out.write_all(&key.board().mover.bits().to_le_bytes())?;
        out.write_all(&key.board().opponent.bits().to_le_bytes())?;
        // No line has been won, drawn or lost, and this is one line.
        out.write_all([0_u32, 0, 0, 1].map(u32::to_le_bytes).as_flattened())?;
        let (value, doubt) = (i16::from(whole(node.value)), ERROR_MARGINS[0]);
        out.write_all([value, value - doubt, value + doubt].map(i16::to_le_bytes).as_flattened())?;
        out.write_all(&[links.len() as u8, node.level])?;
        links.iter().try_for_each(|&(mv, value)| out.write_all(&entry(mv, value)))?;
        out.write_all(&leaf.map_or([NO_SCORE as u8, move_code(None)], |it| entry(it.mv, it.value)))
    }
}

/// Returns the number of positions.
fn read_header(input: &mut impl Read) -> Result<u32, Error> {
    let mut header = Vec::new();
    input.take(42).read_to_end(&mut header)?;
    match *header.strip_prefix(EDAX_MAGIC).ok_or(Error::NotAnEdaxBook)? {
        _ if header.len() < 42 => Err(Error::Damaged("it ends within its header".into())),
        [VERSION, .., a, b, c, d] => Ok(u32::from_le_bytes([a, b, c, d])),
        _ => Err(Error::Version { found: header[8].into(), known: VERSION.into() }),
    }
}

fn read_bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// A position with its links, or what is wrong with it.
type Entry = Result<(Key, Node, Vec<Leaf>), &'static str>;

fn read_position(input: &mut impl Read) -> io::Result<Entry> {
    let [mover, opponent] = [read_bytes(input)?, read_bytes(input)?]
        .map(|bytes| Bitboard::from_bits(u64::from_le_bytes(bytes)));
    let _line_counts: [u8; 16] = read_bytes(input)?;
    let value = i16::from_le_bytes(read_bytes(input)?);
    let _estimates: [u8; 4] = read_bytes(input)?;
    let [links, level] = read_bytes(input)?;
    let moves = (0..=links).map(|_| read_bytes(input)).collect::<io::Result<Vec<_>>>()?;
    Ok(entry(Board { mover, opponent }, value, level, &moves))
}

/// `moves` holds a score and a move for each link, and last for the leaf.
fn entry(board: Board, value: i16, level: u8, moves: &[[u8; 2]]) -> Entry {
    let position = Key::from_board(board).ok_or("has two discs on one square")?.position();
    let (key, symmetry) = (Key::of(position), position.canonical().1);
    let is_legal = |mv: &Move| position.play(*mv).is_ok();
    let (mut links, mut leaf) = (Vec::new(), None);
    for &[score, code] in moves {
        links.extend(leaf.take());
        let value = Value::from_discs((score as i8).into());
        // Edax marks a move that it has not searched yet with an impossible score.
        if code != move_code(None) && value.is_possible() && !position.is_over() {
            let mv = move_from_code(code).filter(is_legal).ok_or("has an illegal move")?;
            leaf = Some(Leaf { mv: symmetry.of_move(mv), value, level });
        }
    }
    let value = Some(Value::from_discs(value.into())).filter(|value| value.is_possible());
    Ok((key, Node { value: value.unwrap_or_default(), level, leaf }, links))
}
