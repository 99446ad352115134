//! The Go Text Protocol, as Othello programs speak it. `docs/protocols.md` lists the commands.

mod contestant;
mod game;
mod show;
mod time;

use std::{io, time::Instant};

use outflank_board::{Color, IllegalMove, Move, ParsePositionError, Position};

use outflank_player::Player;

use crate::Connection;
use contestant::ConnectedPlayer;
pub use contestant::Contestant;
use game::GtpGame;
use time::GtpClocks;

const COMMANDS: &[&str] = &[
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "showboard",
    "gogui-rules_game_id",
    "gogui-rules_board_size",
    "gogui-rules_board",
    "gogui-rules_legal_moves",
    "gogui-rules_side_to_move",
    "gogui-rules_final_result",
    "outflank-setup_board",
    "outflank-decimal_time",
];

/// Why a command changed nothing, in the standard's words where it has any.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("unknown command")]
    Unknown,
    #[error("syntax error")]
    Syntax,
    #[error("line too long")]
    TooLong,
    #[error("illegal move")]
    IllegalMove,
    #[error("cannot undo")]
    CannotUndo,
    #[error("unacceptable size")]
    Size,
    #[error("unsupported game")]
    Game,
    #[error("the player failed to choose a move")]
    NoMove,
    #[error("{0}")]
    Board(#[from] ParsePositionError),
}

impl From<IllegalMove> for Refusal {
    fn from(_: IllegalMove) -> Self {
        Self::IllegalMove
    }
}

pub fn serve(player: &mut Player, connection: Connection<'_>) -> io::Result<()> {
    let mut session = GtpSession::new(ConnectedPlayer { player, connection });
    while let Some(request) = session.contestant.connection.receive() {
        let Some(reply) = session.answer(&request.text, request.is_too_long) else { continue };
        let ConnectedPlayer { player, connection } = &mut session.contestant;
        connection.outbox.send(&reply)?;
        if session.has_quit {
            break;
        }
        let position = session.game.position();
        if player.ponders() && session.own_color == Some(!position.side()) {
            connection.inbox.while_idle(|stop| player.ponder(position, stop));
        }
    }
    Ok(())
}

/// A line without its comment and control characters.
fn without_noise(line: &str) -> String {
    let code = line.chars().take_while(|&symbol| symbol != '#');
    code.filter(|&symbol| symbol == '\t' || !symbol.is_control()).collect()
}

/// One conversation in GTP.
pub struct GtpSession<C> {
    /// Who chooses the moves.
    pub contestant: C,
    /// Whether the client has ended the session.
    pub has_quit: bool,
    game: GtpGame,
    clocks: GtpClocks,
    /// The colour that we last moved for in this game.
    own_color: Option<Color>,
}

impl<C: Contestant> GtpSession<C> {
    /// A session at the standard start, with no clocks.
    pub fn new(contestant: C) -> Self {
        let (game, clocks) = Default::default();
        Self { contestant, has_quit: false, game, clocks, own_color: None }
    }

    /// The reply to a line of input, without its closing blank line. An empty line gets none.
    pub fn answer(&mut self, line: &str, is_too_long: bool) -> Option<String> {
        let line = without_noise(line);
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, words) = match words.split_first() {
            Some((&id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (id, rest),
            None if !is_too_long => return None,
            _ => ("", &words[..]),
        };
        let reply = match words {
            _ if is_too_long => Err(Refusal::TooLong),
            [command, arguments @ ..] => self.execute(command, arguments),
            [] => Err(Refusal::Unknown),
        };
        self.has_quit |= reply.is_ok() && words == ["quit"];
        Some(match reply {
            Ok(text) => format!("={id} {text}\n"),
            Err(refusal) => format!("?{id} {refusal}\n"),
        })
    }

    fn execute(&mut self, command: &str, args: &[&str]) -> Result<String, Refusal> {
        let position = self.game.position();
        Ok(match (command, args) {
            ("protocol_version", []) => "2".into(),
            ("name", []) => self.contestant.name().into(),
            ("version", []) => env!("CARGO_PKG_VERSION").into(),
            ("known_command", [name]) => COMMANDS.contains(name).to_string(),
            ("list_commands", []) => COMMANDS.join("\n"),
            ("list_games" | "gogui-rules_game_id", []) => "Othello".into(),
            ("genmove", [color]) => self.genmove(parse_color(color)?)?.to_string(),
            ("reg_genmove", [color]) => self.choose(parse_color(color)?)?.to_string(),
            ("final_score", []) => show::score(position),
            ("showboard", []) => show::board(position),
            ("gogui-rules_board_size", []) => "8".into(),
            ("gogui-rules_board", []) => show::gogui_board(position),
            ("gogui-rules_legal_moves", []) => show::gogui_moves(position),
            ("gogui-rules_side_to_move", []) => position.side().to_string().to_lowercase(),
            ("gogui-rules_final_result", []) => show::result(position),
            _ => self.obey(command, args).map(|()| String::new())?,
        })
    }

    /// The commands whose reply is empty.
    fn obey(&mut self, command: &str, args: &[&str]) -> Result<(), Refusal> {
        match (command, args) {
            ("quit" | "outflank-decimal_time", []) => {}
            // GoGui sends Go's 6.5 unless told otherwise, so komi must count for nothing.
            ("komi", [komi]) if komi.parse::<f64>().is_ok() => {}
            ("set_game", [game]) if is_any_of(game, ["othello", "reversi"]) => {}
            ("set_game", [_, ..]) => return Err(Refusal::Game),
            ("boardsize", ["8"]) | ("clear_board", []) => self.start(Position::START),
            ("boardsize", [_]) => return Err(Refusal::Size),
            ("outflank-setup_board", board) => self.start(board.concat().parse()?),
            ("play", [color, mv]) => {
                self.game.play(parse_color(color)?, mv.parse().map_err(|_| Refusal::Syntax)?)?;
            }
            ("undo", []) => self.game.undo()?,
            ("time_settings", [main, period, moves]) => {
                self.clocks = GtpClocks::new(main, period, moves)?;
                self.contestant.warm_up();
            }
            ("time_left", [color, time, moves]) => {
                self.clocks.report(parse_color(color)?, time, moves)?;
            }
            _ if COMMANDS.contains(&command) => return Err(Refusal::Syntax),
            _ => return Err(Refusal::Unknown),
        }
        Ok(())
    }

    fn start(&mut self, position: Position) {
        self.game = GtpGame::new(position);
        self.clocks.restart();
        self.own_color = None;
    }

    fn choose(&mut self, color: Color) -> Result<Move, Refusal> {
        if !self.game.has_move(color) {
            return Ok(Move::Pass);
        }
        let (position, clock) = (self.game.turn_of(color)?, *self.clocks.of(color));
        self.contestant.choose(position, clock).ok_or(Refusal::NoMove)
    }

    fn genmove(&mut self, color: Color) -> Result<Move, Refusal> {
        let asked = Instant::now();
        let mv = self.choose(color)?;
        match mv {
            Move::Pass => self.game.pass(color),
            Move::Play(_) => self.game.play(color, mv)?,
        }
        if let Some(clock) = self.clocks.of(color) {
            clock.charge(asked.elapsed());
        }
        self.own_color = Some(color);
        Ok(mv)
    }
}

fn is_any_of(word: &str, spellings: [&str; 2]) -> bool {
    spellings.iter().any(|spelling| word.eq_ignore_ascii_case(spelling))
}

fn parse_color(word: &str) -> Result<Color, Refusal> {
    match word {
        _ if is_any_of(word, ["b", "black"]) => Ok(Color::Black),
        _ if is_any_of(word, ["w", "white"]) => Ok(Color::White),
        _ => Err(Refusal::Syntax),
    }
}
