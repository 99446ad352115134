//! Numbers and squares as parts of an English sentence.

use outflank_board::Bitboard;

/// A number with its noun: "1 disc", "2 discs".
pub fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// How many squares there are: "no disc", "1 disc" or "2 discs".
pub fn counted(squares: Bitboard, noun: &str) -> String {
    match squares.len() {
        0 => format!("no {noun}"),
        number => count(number, noun),
    }
}

/// Their names: "c4, d3 or f5".
pub fn listed(squares: Bitboard, conjunction: &str) -> String {
    let mut names: Vec<_> = squares.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// The first and last square of a straight line: "c2-f2".
pub fn span(line: Bitboard) -> String {
    let ends = line.first().zip(line.into_iter().last());
    ends.map_or(String::new(), |(first, last)| format!("{first}-{last}"))
}
