//! The formats that Outflank writes, and what each of them cannot hold.

use std::fmt;

use outflank_board::Move;

use crate::formats::{csv, ggf, pgn, sgf};
use crate::note::MoveNote;
use crate::omissions::Omissions;
use crate::record::{PlayerInfo, Record};
use crate::{date, obf, transcript};

/// A format that Outflank writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The squares of the game, on one line.
    Transcript,
    /// The last position and its scores, on one line.
    Obf,
    /// A row of a spreadsheet.
    Csv,
    /// The format of NBoard and the GGS server.
    Ggf,
    /// Smart Game Format, which holds trees.
    Sgf,
    /// Tags and numbered moves, which hold trees.
    Pgn,
}

use Format::{Csv, Ggf, Obf, Pgn, Sgf, Transcript};

/// Something that a record may have: its name, the formats that keep it, and how many there are.
type Feature = (&'static str, &'static [Format], fn(&Record) -> usize);

const TREES: &[Format] = &[Sgf, Pgn];
const GAMES: &[Format] = &[Csv, Ggf, Sgf, Pgn];

/// The table in `docs/formats.md` shows the same.
const FEATURES: [Feature; 21] = [
    ("variation", TREES, Record::variations),
    ("move comment", TREES, |it| in_notes(it, |note| note.comment.iter().count())),
    ("mark", TREES, |it| in_notes(it, |note| note.marks.len())),
    ("move tag", TREES, |it| in_notes(it, |note| note.tags.len())),
    ("evaluation", &[Ggf, Sgf, Pgn], |it| in_notes(it, |note| note.eval.iter().count())),
    ("move time", &[Ggf, Sgf, Pgn], |it| in_notes(it, |note| note.time.iter().count())),
    ("name", GAMES, |it| in_players(it, |player| player.name.is_some())),
    ("rating", GAMES, |it| in_players(it, |player| player.rating.is_some())),
    ("clock", &[Ggf, Sgf, Pgn], |it| in_players(it, |player| player.clock.is_some())),
    ("event", GAMES, |it| it.event.iter().count()),
    ("site", GAMES, |it| it.site.iter().count()),
    ("date", GAMES, |it| it.date.iter().count()),
    ("result", GAMES, |it| usize::from(it.result() != it.result_on_board())),
    ("game comment", GAMES, |it| it.comment.iter().count()),
    ("imposed opening", GAMES, |it| usize::from(it.imposed_moves() > 0)),
    ("tag", TREES, |it| it.tags.len()),
    ("expected score", &[Obf, Csv], |it| it.expected.score.iter().count()),
    ("move score", &[Obf], |it| it.expected.moves.len()),
    ("theoretical score", &[], |it| it.expected.perfect_play.iter().count()),
    ("closing pass", &[Obf, Csv, Ggf, Sgf, Pgn], |it| {
        usize::from(it.game().moves().next_back() == Some(Move::Pass))
    }),
    // A transcript and OBF are listed as keeping these, because they drop the whole texts, which is
    // counted above.
    ("line break", &[Transcript, Obf, Sgf, Pgn], |it| {
        let texts = [&it.comment, &it.event, &it.site, &it.date, &it.black.name, &it.white.name];
        texts.into_iter().flatten().map(|text| text.matches(['\n', '\t']).count()).sum()
    }),
];

fn in_notes(record: &Record, count: fn(&MoveNote) -> usize) -> usize {
    if record.is_plain() { 0 } else { record.root().descendants().map(|it| count(it.note())).sum() }
}

fn in_players(record: &Record, has: fn(&PlayerInfo) -> bool) -> usize {
    usize::from(has(&record.black)) + usize::from(has(&record.white))
}

impl Format {
    /// The line that must come before the first record, with no line end.
    pub fn header(self) -> Option<&'static str> {
        (self == Csv).then_some(csv::HEADER)
    }

    /// A record, which a line end sets apart from the next.
    pub fn display(self, record: &Record) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Transcript => write!(f, "{}", transcript::display(record.game())),
            Obf => write!(f, "{}", obf::display(record)),
            Csv => write!(f, "{}", csv::display(record)),
            Ggf => write!(f, "{}", ggf::display(record)),
            Sgf => write!(f, "{}", sgf::display(record)),
            Pgn => write!(f, "{}", pgn::display(record)),
        })
    }

    /// Counts what [`Self::display`] leaves out of a record.
    pub fn count_losses(self, record: &Record, losses: &mut Omissions) {
        let omits_notes = self == Pgn && pgn::omits_comments(record);
        for (what, formats, count) in FEATURES {
            if !formats.contains(&self)
                || (omits_notes && matches!(what, "evaluation" | "move time"))
            {
                losses.add(what, count(record));
            }
        }
        if !TREES.contains(&self) {
            record.tags.iter().for_each(|tag| losses.add_example("tag", || tag.name.clone()));
        } else if record.date.as_deref().is_some_and(date::has_time_of_day) {
            losses.add("start time", 1);
        }
    }

    /// The sentence that tells a user of the losses, if there are any.
    pub fn warning(self, losses: &Omissions) -> Option<String> {
        (!losses.is_empty()).then(|| format!("left out, because {self} cannot hold them: {losses}"))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Transcript => "a transcript",
            Obf => "OBF",
            Csv => "CSV",
            Ggf => "GGF",
            Sgf => "SGF",
            Pgn => "PGN",
        })
    }
}
