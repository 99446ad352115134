//! An opponent that plays like one person.

use outflank_board::{Color, Move, Position, Square};
use outflank_engine::{Engine, Limits, Line, Stop};
use outflank_player::{People, Skill, people::search_every_move};
use outflank_records::{NameQuery, Record};

use crate::namesakes::Namesakes;

/// So many moves measure a player's losses to about a tenth, and skills differ by more.
const MEASURED_MOVES: usize = 300;
/// Deeper than any skill looks, so that the judge favours none of them.
const JUDGE_DEPTH: u32 = 8;
/// One disaster must not outweigh many good moves.
const LARGEST_LOSS: f64 = 12.0;
/// The most players that the error about a shared name lists.
const NAMES_SHOWN: usize = 6;

/// A person's openings and strength, for the `people` and `skill` of a player's settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Likeness {
    /// The person's name as the games spell it.
    pub name: String,
    /// How many of the games are theirs.
    pub games: usize,
    /// The model of people with their openings.
    pub people: People,
    /// The skill that would lose as many discs as they did, in the same positions.
    pub skill: Skill,
}

/// Why there is nobody to play like.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LikenessError {
    /// No game has this player, or a move that they chose.
    #[error("the games have no moves by {0:?}")]
    NoMoves(String),
    /// The name is a part of these players' names, and perhaps of more.
    #[error("{0:?} could be any of several players, such as {1:?}")]
    Ambiguous(String, Vec<String>),
}

impl Likeness {
    /// Studies the games of the player of this name. It takes a second or two, however many the
    /// games are, and clears the engine.
    pub fn new(
        people: &People,
        engine: &mut Engine,
        name: &NameQuery,
        records: &[Record],
    ) -> Result<Self, LikenessError> {
        let name = full_name(name, records)?;
        let (mut games, mut moves) = (0, Vec::new());
        let whole = NameQuery::whole(&name);
        for (record, color, _) in seats(records).filter(|(.., spelling)| whole.matches(spelling)) {
            let chosen = record.game().history().iter().skip(record.imposed_moves());
            let own = chosen.filter(|(it, _)| it.side() == color && it.legal_moves().len() > 1);
            moves.extend(own.filter_map(|&(position, mv)| Some((position, mv.square()?))));
            games += 1;
        }
        if moves.is_empty() {
            return Err(LikenessError::NoMoves(name));
        }
        let skill = nearest_skill(people, engine, &moves);
        Ok(Self { name, games, people: people.with_openings(moves), skill })
    }
}

/// Each named player of each game.
fn seats(records: &[Record]) -> impl Iterator<Item = (&Record, Color, &str)> {
    let sides = records.iter().flat_map(|record| [(record, Color::Black), (record, Color::White)]);
    sides.filter_map(|(record, color)| Some((record, color, record.player(color).name.as_deref()?)))
}

/// The name of the one player that `query` means. A whole name wins over those that contain it.
pub fn full_name(query: &NameQuery, records: &[Record]) -> Result<String, LikenessError> {
    let mut namesakes = Namesakes::default();
    seats(records)
        .filter(|(.., name)| query.matches(name))
        .for_each(|(.., name)| namesakes.add(name));
    let names = Vec::from_iter(namesakes.players().into_iter().map(|(name, _)| name.to_owned()));
    let wanted = query.to_string();
    match (names.iter().find(|name| NameQuery::whole(name).matches(&wanted)), &names[..]) {
        (Some(name), _) | (None, [name]) => Ok(name.clone()),
        (None, []) => Err(LikenessError::NoMoves(wanted)),
        _ => Err(LikenessError::Ambiguous(wanted, names.into_iter().take(NAMES_SHOWN).collect())),
    }
}

fn nearest_skill(people: &People, engine: &mut Engine, moves: &[(Position, Square)]) -> Skill {
    let count = moves.len().min(MEASURED_MOVES);
    // What each skill would have lost beyond what the person did.
    let mut excess = [0.0; Skill::ALL.len()];
    for (position, played) in (0..count).map(|index| moves[index * moves.len() / count]) {
        let judged =
            search_every_move(engine, position, JUDGE_DEPTH, &Limits::default(), &Stop::default());
        let loss = |mv: Move| {
            let line = judged.lines().iter().find(|line| line.first_move() == Some(mv));
            let loss = |line: &Line| (judged.best().score() - line.score()).discs();
            line.map_or(0.0, loss).min(LARGEST_LOSS)
        };
        for (excess, shares) in excess.iter_mut().zip(people.shares_by_skill(engine, position)) {
            *excess += shares.iter().map(|(mv, share)| share * loss(mv)).sum::<f64>();
            *excess -= loss(played.into());
        }
    }
    let gaps = Skill::ALL.into_iter().zip(excess.map(f64::abs));
    gaps.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are ten skills").0
}
