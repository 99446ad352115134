//! Lines from a client, served by a player whose searches are tiny.

use std::io::Cursor;

use outflank_engine::{Engine, Evaluator, Options};
use outflank_player::{Player, Settings};
use outflank_protocol::{Connection, Protocol};

use super::{Target, texts};

/// GTP commands. They count as accepted if none is refused.
pub const GTP: Target = Target {
    seeds: || {
        texts(&[
            "1 boardsize 8\nclear_board\nkomi 0\ntime_settings 60 5 1\nplay b f5\ntime_left w 9 0\n\
             genmove w\nundo\nreg_genmove white # c\nshowboard\nfinal_score\nknown_command x\nquit\n",
            "outflank-setup_board OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X\n\
             gogui-rules_legal_moves\ngenmove b\ngogui-rules_final_result\nset_game Othello\n",
        ])
    },
    run: |data| !serve(Protocol::Gtp, data).lines().any(|line| line.starts_with('?')),
};

/// NBoard commands. They count as accepted if they lead to a move.
pub const NBOARD: Target = Target {
    seeds: || {
        texts(&[
            "nboard 2\nset depth 2\nset contempt 100\nset game (;GM[Othello]TI[5:00/1]B[F5//4];)\n\
             move d6/1.5/2\nhint 2\ngo\nanalyze\nlearn\n",
        ])
    },
    run: |data| serve(Protocol::Nboard, data).contains("==="),
};

fn serve(protocol: Protocol, input: &[u8]) -> String {
    let mut options = Options::with_evaluator(Evaluator::classic());
    (options.hash_mb, options.threads) = (1, 1);
    let mut settings = Settings::default();
    (settings.limits.level, settings.limits.nodes) = (Some(1), Some(100));
    settings.seed = Some(1);
    let mut player =
        Player::new(Engine::new(options).expect("a small engine can be made"), settings);
    let mut output = Vec::new();
    let connection = Connection::new(Cursor::new(input.to_vec()), &mut output);
    protocol.serve(&mut player, connection).expect("memory can be written");
    String::from_utf8(output).expect("replies are text")
}
