//! The conventional names of openings.

use std::{fmt, sync::LazyLock};

use outflank_board::{Game, Position};

use crate::node::Key;

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.8;
const MOST_SUGGESTIONS: usize = 5;

static OPENINGS: LazyLock<Vec<Opening>> = LazyLock::new(|| read_tree(include_str!("names.txt")));

/// A well-known opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The usual name, and then any others.
    names: Vec<&'static str>,
    game: Game,
    key: Key,
}

impl Opening {
    /// Every named opening, each before its continuations.
    pub fn all() -> &'static [Self] {
        &OPENINGS
    }

    /// The opening that ends in this position or in a mirror image of it.
    pub fn at(position: Position) -> Option<&'static Self> {
        let key = Key::of(position);
        Self::all().iter().find(|opening| opening.key == key)
    }

    /// The opening of this name. Case, spaces, punctuation and a final "opening" or "定石" do not
    /// count.
    pub fn find(name: &str) -> Result<&'static Self, UnknownOpening> {
        let wanted = letters(name);
        let likeness = |known: &&str| match letters(known) {
            known if known == wanted => f64::INFINITY,
            known if wanted.len() >= 3 && known.contains(&wanted) => 1.0,
            known => strsim::jaro_winkler(&known, &wanted),
        };
        let mut near: Vec<_> = (Self::all().iter())
            .map(|opening| (opening.names.iter().map(likeness).fold(0.0, f64::max), opening))
            .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
            .collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        match near.first() {
            Some(&(f64::INFINITY, opening)) => Ok(opening),
            _ => Err(UnknownOpening {
                suggestions: near.iter().take(MOST_SUGGESTIONS).map(|it| it.1.name()).collect(),
            }),
        }
    }

    /// The usual name.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The name that Japanese players use, if they have one of their own.
    pub fn japanese_name(&self) -> Option<&'static str> {
        self.names.iter().copied().find(|name| !name.is_ascii())
    }

    /// The usual moves, from f5.
    pub fn game(&self) -> &Game {
        &self.game
    }
}

/// A name that no opening has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownOpening {
    suggestions: Vec<&'static str>,
}

impl UnknownOpening {
    /// The names that come nearest, the nearest first. There may be none.
    pub fn suggestions(&self) -> &[&'static str] {
        &self.suggestions
    }
}

impl fmt::Display for UnknownOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no opening has this name")?;
        match self.suggestions.join(", ").as_str() {
            "" => Ok(()),
            names => write!(f, " (similar names: {names})"),
        }
    }
}

/// The name of the last well-known opening that a game passes through, in any orientation and by
/// any order of moves.
pub fn opening_name(game: &Game) -> Option<&'static str> {
    let positions = game.history().iter().map(|&(position, _)| position).chain([game.position()]);
    positions.rev().find_map(Opening::at).map(Opening::name)
}

/// What is compared of a name. No name is nearly as long as the part that is kept.
fn letters(name: &str) -> String {
    let letters = name.chars().filter(|it| it.is_alphanumeric()).take(64).collect::<String>();
    let letters = letters.to_lowercase();
    letters.strip_suffix("opening").or(letters.strip_suffix("定石")).unwrap_or(&letters).into()
}

/// Reads lines of the form `moves: name, other name`. An indented line continues the moves of the
/// nearest line above it that is indented by two spaces less.
fn read_tree(text: &'static str) -> Vec<Opening> {
    let mut ancestors = vec![Game::default()];
    let read_line = |line: &'static str| {
        let (moves, names) = line.trim_start().split_once(": ")?;
        ancestors.truncate(1 + (line.len() - line.trim_start().len()) / 2);
        let mut game = ancestors.last()?.clone();
        moves.split(' ').try_for_each(|mv| game.play(mv.parse().ok()?).ok())?;
        ancestors.push(game.clone());
        Some(Opening { names: names.split(", ").collect(), key: Key::of(game.position()), game })
    };
    text.lines().map(read_line).collect::<Option<_>>().expect("a test reads the list")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_and_each_position_leads_to_its_own_opening() {
        for opening in Opening::all() {
            assert_eq!(Opening::at(opening.game.position()), Some(opening));
            for name in &opening.names {
                assert_eq!(Opening::find(&name.to_uppercase()), Ok(opening));
            }
        }
    }

    #[test]
    fn a_name_is_found_loosely_and_a_mistyped_one_gets_suggestions() {
        assert_eq!(Opening::find(" leaders tiger opening").unwrap().name(), "Leader's Tiger");
        assert_eq!(Opening::find("Tigre").unwrap_err().suggestions()[0], "Tiger");
        assert_eq!(Opening::find("虎定石").unwrap().japanese_name(), Some("虎"));
        assert!(Opening::find("qqq").unwrap_err().suggestions().is_empty());
    }
}
