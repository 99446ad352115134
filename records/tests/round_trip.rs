//! Random trees through each pair of formats: all survives, or the count of losses names it.

mod common;

use std::time::Duration;

use common::*;
use outflank_board::{Color, Move, Position};
use outflank_records::Format::{self, Csv, Ggf, Obf, Pgn, Sgf, Transcript};
use outflank_records::{Ending, GameResult, Mark, MoveNote, Omissions, Record, Tag, TimeControl};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

const FORMATS: [Format; 6] = [Sgf, Pgn, Ggf, Csv, Obf, Transcript];

const PIECES: &[&str] = &[
    "[",
    "]",
    "\"",
    "\\",
    "é",
    "名",
    "%",
    "5D",
    "%7D",
    "25",
    ";)",
    "(;GM[2]",
    "{",
    "}",
    "B[f5]",
    " ",
    "\n",
    "\n\n",
    "\t",
    "n ",
    ",",
    ";",
    ":",
    "=",
    "'",
    "#",
    "1-0",
    "[Event \"x\"]",
    "[%eval 1]",
    "Result: ",
    "time",
    "Black",
    "f5d6",
    "ｆ５",
    "$1",
    "!",
];

fn text(rng: &mut StdRng) -> Option<String> {
    let text: String = (0..4).map(|_| *PIECES.choose(rng).unwrap()).collect();
    Some(text.trim().to_owned()).filter(|text| !text.is_empty() && rng.random_bool(0.6))
}

fn tags(rng: &mut StdRng, names: &[&str]) -> Vec<Tag> {
    names
        .iter()
        .filter_map(|name| Some(Tag::new(*name, text(rng).filter(|_| rng.random())?)))
        .collect()
}

fn random_result(rng: &mut StdRng) -> Option<GameResult> {
    use Ending::*;
    let endings = [Normal, Agreement, Resignation, Timeout, Forfeit, Disconnection];
    let ending = *endings.choose(rng).unwrap();
    match rng.random_range(0..7) {
        0 => None,
        1 => Some(GameResult::won_by(*[Color::Black, Color::White].choose(rng).unwrap(), ending)),
        2 => Some(GameResult::scored(*[-64, 0, 64].choose(rng).unwrap(), ending)),
        3 => Some(GameResult::scored(rng.random_range(-64..=64), ending)),
        4 => GameResult::counted(25, 25, ending),
        _ => GameResult::counted(rng.random_range(0..45), rng.random_range(0..45), ending),
    }
}

fn random_note(rng: &mut StdRng, note: &mut MoveNote, is_annotated: bool) {
    note.eval = rng.random_bool(0.3).then(|| f64::from(rng.random_range(-256..256)) / 4.0);
    note.time = rng.random_bool(0.3).then(|| Duration::from_millis(rng.random_range(0..9_000_000)));
    if is_annotated {
        (note.comment, note.tags) = (text(rng), tags(rng, &["LB", "Clock", "V2"]));
        (0..rng.random_range(0..3)).for_each(|_| note.add_mark(Mark(rng.random_range(1..10))));
    }
}

fn random_record(rng: &mut StdRng) -> Record {
    let opening = *[0, 0, 9, 52].choose(rng).unwrap();
    let (start, length) =
        (random_game(rng, Position::START, opening).position(), rng.random_range(0..80));
    let mut record = Record::from(random_game(rng, start, length));
    let is_annotated = rng.random_bool(0.7);
    let mut lines = vec![record.game().clone()];
    for _ in 0..rng.random_range(0..12) {
        let mut line = lines.choose(rng).unwrap().clone();
        (0..rng.random_range(0..=line.history().len()).min(12)).for_each(|_| _ = line.undo());
        let length = if is_annotated { rng.random_range(0..4) } else { 0 };
        random_game(rng, line.position(), length).moves().for_each(|mv| line.play(mv).unwrap());
        let moves: Vec<Move> = line.moves().collect();
        let annotate = |note: &mut MoveNote| match moves.is_empty() {
            true => note.comment = text(rng),
            false => random_note(rng, note, is_annotated),
        };
        record.annotate(&moves, annotate).unwrap();
        lines.push(line);
    }
    for player in [&mut record.black, &mut record.white] {
        player.name = text(rng);
        player.rating = *[None, Some(1500.25), Some(-3.0)].choose(rng).unwrap();
        let clock = |main, increment| {
            TimeControl::new(Duration::from_millis(main), Duration::from_millis(increment))
        };
        player.clock =
            *[None, Some(clock(300_000, 0)), Some(clock(20_500, 100))].choose(rng).unwrap();
    }
    (record.event, record.site, record.comment) = (text(rng), text(rng), text(rng));
    record.date = [None, Some("1999"), Some("3/5/24")].choose(rng).unwrap().map(String::from);
    record.set_imposed_moves(*[0, 0, 3, 8].choose(rng).unwrap());
    record.set_result(random_result(rng));
    record.tags = tags(rng, &["Annotator", "BlackRank", "GN", "Own_tag", "SZ", "W"]);
    record.expected.score = rng.random_bool(0.2).then_some(-2);
    record
}

/// What a record says, by the name under which its loss is reported.
fn parts(record: &Record, has_variations: bool) -> Vec<(&'static str, String)> {
    let notes = |part: fn(&MoveNote) -> String| {
        let blank = part(&MoveNote::default());
        let notes = record.root().descendants().filter(|it| has_variations || it.is_played());
        let notes = notes.map(|it| (it.position(), part(it.note())));
        format!("{:?}", notes.filter(|(_, text)| *text != blank).collect::<Vec<_>>())
    };
    fn sorted(tags: &[Tag]) -> String {
        let mut tags = tags.to_vec();
        tags.sort_by(|a, b| a.name.cmp(&b.name));
        format!("{tags:?}")
    }
    let [black, white] = [&record.black, &record.white];
    let variations = record.root().descendants().filter(|node| !node.is_played());
    vec![
        ("variation", format!("{:?}", variations.map(|it| it.position()).collect::<Vec<_>>())),
        ("move comment", notes(|it| format!("{:?}", it.comment))),
        ("mark", notes(|it| format!("{:?}", it.marks))),
        ("move tag", notes(|it| sorted(&it.tags))),
        ("evaluation", notes(|it| format!("{:?}", it.eval))),
        ("move time", notes(|it| format!("{:?}", it.time))),
        ("name", format!("{:?}", [&black.name, &white.name])),
        ("rating", format!("{:?}", [black.rating, white.rating])),
        ("clock", format!("{:?}", [black.clock, white.clock])),
        ("event", format!("{:?}", record.event)),
        ("site", format!("{:?}", record.site)),
        ("date", format!("{:?}", record.date)),
        ("game comment", format!("{:?}", record.comment)),
        ("imposed opening", record.imposed_moves().to_string()),
        ("result", format!("{:?}", record.result())),
        ("tag", sorted(&record.tags)),
        ("expected score", format!("{:?}", record.expected.score)),
    ]
}

fn convert(record: &Record, format: Format) -> Record {
    let file = format!("{}\n{}\n", format.header().unwrap_or_default(), format.display(record));
    assert_eq!(summary(&file).len(), 1, "{file}");
    let (copy, mut losses) = (only(&file), Omissions::default());
    format.count_losses(record, &mut losses);
    let losses = losses.to_string();
    let is_named = |what: &str| {
        let names = losses.split(", ").filter_map(|item| item.split_once(' '));
        names.into_iter().any(|(_, name)| name.starts_with(what))
    };
    // The notes in a variation are lost with it.
    let [before, after] = [record, &copy].map(|it| parts(it, !is_named("variation")));
    for ((what, before), (_, after)) in before.into_iter().zip(after) {
        let on_one_line = before.replace("\\n", " ").replace("\\t", " ");
        let is_respaced =
            is_named("line break") && on_one_line == after.replace("\\n", " ").replace("\\t", " ");
        let is_cut = what == "imposed opening" && is_named("closing pass");
        assert!(
            before == after || is_named(what) || is_respaced || is_cut,
            "{before} -> {after}\n{file}"
        );
        assert!(
            before != after || !is_named(what) || what == "result" || is_named("variation"),
            "{what} is kept in\n{file}"
        );
    }
    match format {
        Obf => assert_eq!(copy.position(), record.position()),
        _ => assert!(copy.game() == record.game() || is_named("closing pass"), "{file}"),
    }
    if !matches!(format, Obf | Transcript) {
        assert_eq!(copy.result(), record.result(), "{file}");
    }
    assert_eq!(copy.unread, [], "{file}");
    copy
}

#[test]
fn all_survives_each_pair_of_formats_or_is_counted_as_lost() {
    let rounds = std::env::var("ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let record = random_record(&mut StdRng::seed_from_u64(seed));
        for first in FORMATS {
            let copy = convert(&record, first);
            FORMATS.into_iter().for_each(|second| _ = convert(&copy, second));
        }
    }
}
