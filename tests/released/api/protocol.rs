use outflank_board::{Game, Move, Position};
use outflank_book::{BookFile, BookMove};
use outflank_engine::analysis::Judgement;
use outflank_engine::{Engine, Limits, Line, Report, Stop};
use outflank_protocol::*;
use rand::Rng;

use super::prelude::*;

implements! { Clock: Copy + Debug + Eq + AutoTraits }
functions! { Clock:
    fn with_increment(main: Duration, increment: Duration) -> Clock;
    fn with_overtime(main: Duration, period: Duration, moves: u32) -> Clock;
    fn per_move(time: Duration) -> Clock;
    fn left(self) -> Duration;
    fn correct(&mut self, left: Duration, moves_due: u32);
    fn charge(&mut self, used: Duration);
}

implements! { Connection<'static>: Unpin }
fn _connect<'a>(input: impl Read + Send + 'static, output: impl Write + 'a, log: impl Write + 'a) {
    let mut connection: Connection<'a> = Connection::new(input, output);
    connection.log_to(log);
}

implements! { Choice: Copy + Debug + PartialEq + AutoTraits }
fields! { Choice: mv: Move, score: Option<f64>, nodes: u64 }

implements! { Player: AutoTraits }
functions! { Player:
    fn new(engine: Engine, settings: Settings) -> Player;
    fn set_level(&mut self, level: Option<u32>);
    fn set_draw_value(&mut self, discs: f64);
    fn skill(&self) -> Option<Skill>;
    fn set_skill(&mut self, skill: Option<Skill>);
    fn warm_up(&mut self);
    fn choose(&mut self, position: Position, clock: Option<Clock>, stop: &Stop) -> Choice;
    fn hint(
        &mut self, position: Position, count: usize, stop: &Stop, progress: impl FnMut(&Report)
    ) -> Report;
    fn book_moves(&self, position: Position) -> Vec<BookMove>;
    fn learn(&mut self, game: &Game, stop: &Stop) -> Result<(), outflank_book::Error>;
    fn analyze(&mut self, game: &Game, stop: &Stop, judged: impl FnMut(&Judgement));
    fn ponders(&self) -> bool;
    fn ponder(&mut self, position: Position, stop: &Stop);
}

implements! { Settings: Clone + Debug + Default + AutoTraits }
fields! { Settings:
    limits: Limits, skill: Option<Skill>, book: Option<BookFile>, book_margin: Option<f64>,
    seed: Option<u64>, ponder: bool
}

implements! { Skill: Copy + Debug + Ord + Hash + Display + AutoTraits }
functions! { Skill:
    fn new(number: u8) -> Option<Skill>;
    fn choose(
        self, engine: &mut Engine, position: Position, limits: &Limits, stop: &Stop,
        rng: &mut impl Rng
    ) -> (Line, Report);
}

implements! { Protocol: Copy + Debug + Eq + AutoTraits }
variants! { Protocol: Gtp, Nboard }
functions! { Protocol:
    fn detect(connection: &mut Connection<'_>) -> Protocol;
    fn serve(self, player: &mut Player, connection: Connection<'_>) -> io::Result<()>;
}
