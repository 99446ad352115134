//! The protocols as a client sees them.

mod gtp;
mod nboard;

use std::io::Cursor;

use outflank_engine::{Engine, Evaluator, Options};
use outflank_player::{Player, Settings};
use outflank_protocol::{Connection, Protocol};

/// After these moves Black must pass.
const TO_A_PASS: &str = "d3 c3 e6 d2 d1 e1 b3 c1";
/// Black wins 13 to 0.
const WIPE_OUT: &str = "d3 c3 b3 e3 f5 f4 f3 d2 d1";
/// Black can play only h8, and draws.
const LAST_MOVE: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X";

fn player(settings: Settings) -> Player {
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.hash_mb = 4;
    Player::new(Engine::new(options).unwrap(), settings)
}

fn at_level(level: u32) -> Settings {
    let mut settings = Settings::default();
    settings.limits.level = Some(level);
    settings
}

/// All that the engine says to `input`, in the protocol that it detects.
fn converse(settings: Settings, input: impl Into<Vec<u8>>) -> String {
    let mut output = Vec::new();
    let mut connection = Connection::new(Cursor::new(input.into()), &mut output);
    Protocol::detect(&mut connection).serve(&mut player(settings), connection).unwrap();
    String::from_utf8(output).unwrap()
}
