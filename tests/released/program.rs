//! A program written against the released libraries gives the results that it gave then.

use outflank_board::{Color, Position};
use outflank_book::{Book, opening_name};
use outflank_engine::{Engine, Evaluator, Options, Stop};
use outflank_protocol::{Player, Settings};
use outflank_records::{ggf, obf, transcript};

#[test]
fn a_game_is_read_named_written_and_solved() {
    let record = transcript::parse("f5d6c3d3c4").unwrap();
    assert_eq!(opening_name(record.game()), Some("Tiger"));
    assert_eq!(ggf::parse(&ggf::display(&record).to_string()).unwrap().game(), record.game());
    assert_eq!(record.position().discs(Color::Black).len(), 6);
    assert_eq!(Book::built_in().moves(Position::START).len(), 4);

    let line = "--OOOOO-OOOOOOOOOOXXXOO-OOOOOOXXOXOOOXOXOOOO-O-XOOOX-XXXOX--XX-O X; -8;";
    let ending = obf::parse(line).unwrap();
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.hash_mb = 4;
    let mut engine = Engine::new(options).unwrap();
    let report = engine.solve(ending.position());
    assert_eq!((report.best().lower(), report.best().upper()), (-8, -8));
    assert_eq!(ending.expected.score, Some(-8));

    let mut settings = Settings::default();
    settings.limits.level = Some(10);
    let choice = Player::new(engine, settings).choose(ending.position(), None, &Stop::default());
    assert_eq!((choice.mv.to_string().as_str(), choice.score), ("h3", Some(-8.0)));
}
