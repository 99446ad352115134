//! Engines to test with. The test program starts itself as one, so nothing else has to be built.
//!
//! | Option | Effect |
//! |---|---|
//! | `seed=N` | Changes which move it picks; a seed and a position always give the same move |
//! | `strong` | Looks two moves ahead |
//! | `nboard` | Speaks NBoard rather than GTP |
//! | `edax` | Speaks Edax's console. Given a second or less, it searches until it is told to `stop` |
//! | `stderr` | Answers on stderr |
//! | `go_style` | Alternates strictly, and so needs passes; otherwise it refuses them |
//! | `lists=NAME` | Lists one more GTP command |
//! | `fault=KIND` | Misbehaves at its `at=N`th move since it started (by default the first) |
//! | `once=FILE` | Misbehaves only if it can create this file |
//! | `gate=FILE` | With `fault=wait`, holds its move back until this file exists |
//! | `think=MS`, `spin=N` | Sleeps, or counts to N, before each move |
//! | `log=FILE` | Appends each command to this file |
//! | `port=N` | Stays connected to this local port for as long as it lives |
//! | `grandchild` | Starts a process that does the same and never ends |

use std::{
    env,
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    hint::black_box,
    io::{self, Write},
    net::TcpStream,
    path::Path,
    process::{self, Command, Stdio},
    thread,
    time::Duration,
};

use outflank_board::{Color, Move, Position};
use outflank_records::ggf;

use crate::processes::wait_until;

const ARGUMENTS: [&str; 4] = ["--exact", "mock::engine", "--ignored", "--nocapture"];

/// An ENGINE argument. The test harness takes the options for filters that match no test.
pub fn command(options: &str) -> String {
    let protocol = options.split(' ').find(|option| ["nboard", "edax"].contains(option));
    let prefix = protocol.map_or(String::new(), |name| format!("{name}:"));
    let program = env::current_exe().unwrap();
    format!("{prefix}\"{}\" {} mock {options}", program.display(), ARGUMENTS.join(" "))
}

fn option(name: &str) -> Option<String> {
    env::args().find_map(|argument| {
        let (key, value) = argument.split_once('=').unwrap_or((&argument, ""));
        (key == name).then(|| value.into())
    })
}

fn number(name: &str) -> Option<u64> {
    option(name).map(|value| value.parse().unwrap())
}

#[test]
#[ignore = "not a test, but the entry point of the mock engine"]
fn engine() {
    if option("mock").is_none() {
        return;
    }
    let connect = |port| TcpStream::connect(("127.0.0.1", port as u16)).unwrap();
    let _lifeline = number("port").map(connect);
    if option("grandchild").is_some() {
        start_grandchild();
    }
    if option("idle").is_some() {
        hang();
    }
    // The harness has printed a banner, which a runner must put up with, but not ended its line.
    println!();
    let append = |path| File::options().create(true).append(true).open(path).unwrap();
    let (mut mock, mut log) = (Mock::new(), option("log").map(append));
    let speaks_nboard = option("nboard").is_some();
    let speaks_edax = option("edax").is_some();
    let mut output: Box<dyn Write> =
        if option("stderr").is_some() { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    for line in io::stdin().lines().map_while(Result::ok) {
        if let Some(log) = &mut log {
            log.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let reply = match command {
            "quit" => break,
            _ if speaks_edax => mock.edax(command, rest),
            _ if speaks_nboard => mock.nboard(command, rest),
            _ => mock
                .gtp(command, rest)
                .map_or("? no\n\n".into(), |text| format!("= {text}\r\n\r\n")),
        };
        output.write_all(reply.as_bytes()).unwrap();
    }
    process::exit(0);
}

#[expect(clippy::zombie_processes, reason = "ending it is the runner's job")]
fn start_grandchild() {
    let options = ["mock".into(), "idle".into(), format!("port={}", number("port").unwrap())];
    let mut command = Command::new(env::current_exe().unwrap());
    // It shares the engine's stderr, but must not write its banner into a reply.
    command
        .args(ARGUMENTS)
        .args(options)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
}

/// Longer than any test, but not for ever in case one fails.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(600));
    process::exit(0)
}

struct Mock {
    position: Position,
    moves: u64,
    is_short_of_time: bool,
    is_searching: bool,
    seed: Option<u64>,
    is_strong: bool,
    is_go_style: bool,
    fault: Option<(String, u64)>,
    think: Duration,
    spin: Option<u64>,
}

impl Mock {
    fn new() -> Self {
        Self {
            position: Position::START,
            moves: 0,
            is_short_of_time: false,
            is_searching: false,
            seed: number("seed"),
            is_strong: option("strong").is_some(),
            is_go_style: option("go_style").is_some(),
            fault: option("fault").zip(number("at").or(Some(1))),
            think: Duration::from_millis(number("think").unwrap_or(0)),
            spin: number("spin"),
        }
    }

    fn gtp(&mut self, command: &str, rest: &str) -> Option<String> {
        match command {
            "list_commands" => {
                return Some(format!("play\n{}", option("lists").unwrap_or("x".into())));
            }
            "clear_board" => self.position = Position::START,
            "outflank-setup_board" => self.position = rest.parse().ok()?,
            "play" => {
                let (color, mv) = rest.split_once(' ')?;
                let mv = mv.parse().ok().filter(|&mv| mv != Move::Pass || self.is_go_style)?;
                self.position = self.turn_of(color)?.play(mv).ok()?;
            }
            "genmove" => {
                self.position = self.turn_of(rest)?;
                let answer = self.answer()?;
                let next = answer.parse().ok().and_then(|mv| self.position.play(mv).ok());
                self.position = next.unwrap_or(self.position);
                return Some(answer);
            }
            _ => return None,
        }
        Some(String::new())
    }

    fn turn_of(&self, color: &str) -> Option<Position> {
        let color =
            [("black", Color::Black), ("white", Color::White)].iter().find(|c| c.0 == color)?.1;
        let passed = || self.position.play(Move::Pass).ok().filter(|_| !self.is_go_style);
        if self.position.side() == color { Some(self.position) } else { passed() }
    }

    fn nboard(&mut self, command: &str, rest: &str) -> String {
        match command {
            "ping" => return format!("=== a1\npong 0\npong {rest}\n"),
            "go" => return format!("status hm\n=== {} -1.00 0.0\n", self.answer().unwrap()),
            "move" => self.position = self.position.play(ggf::parse_move(rest).unwrap().0).unwrap(),
            "set" if rest.starts_with("game") => {
                self.position = ggf::parse(rest).unwrap().position()
            }
            _ => {}
        }
        String::new()
    }

    fn edax(&mut self, command: &str, rest: &str) -> String {
        match command {
            "setboard" => self.position = rest.parse().unwrap(),
            "game-time" => self.is_short_of_time = rest.parse::<f64>().unwrap() <= 1.0,
            "go" if self.is_short_of_time => {
                self.is_searching = true;
                return " depth|score|       time   |\n".into();
            }
            "stop" if !self.is_searching => {}
            "go" | "stop" => {
                self.is_searching = false;
                return format!("\nEdax plays {}\n>", self.answer().unwrap());
            }
            _ => {}
        }
        String::new()
    }

    fn answer(&mut self) -> Option<String> {
        self.moves += 1;
        thread::sleep(self.think);
        if let Some(rounds) = self.spin {
            black_box((0..rounds).fold(0, |sum: u64, round| black_box(sum ^ round)));
        }
        let is_first_time = || option("once").is_none_or(|path| File::create_new(path).is_ok());
        let fault = self.fault.as_ref().filter(|(_, at)| *at == self.moves && is_first_time());
        match fault.map(|(kind, _)| kind.as_str()) {
            None => {}
            Some("crash") => {
                eprintln!("out of cheese");
                process::exit(3)
            }
            Some("hang") => hang(),
            Some("wait") => wait_until(|| Path::new(&option("gate").unwrap()).exists()),
            Some("refuse") => return None,
            Some("flood") => flood(2000),
            Some("endless") => flood(usize::MAX),
            Some(answer) => return Some(answer.into()),
        }
        Some(self.choose().to_string().to_uppercase())
    }

    fn choose(&self) -> Move {
        let rank = |&(_, next): &(Move, Position)| {
            let mut hasher = DefaultHasher::new();
            (self.seed, next).hash(&mut hasher);
            (self.is_strong.then(|| self.worth(next)), hasher.finish())
        };
        self.position.successors().max_by_key(rank).unwrap().0
    }

    /// The lead in stable discs after the opponent's best reply.
    fn worth(&self, next: Position) -> Option<i32> {
        let stable = |position: Position, color| position.stable_discs(color).len() as i32;
        let side = self.position.side();
        next.successors().map(|(_, reply)| stable(reply, side) - stable(reply, !side)).min()
    }
}

/// Writes many lines and then one huge line to both outputs, none of it text.
fn flood(blocks: usize) {
    for line_end in [b'\n', b' '] {
        let mut block = [0xff; 8192];
        block[8191] = line_end;
        for _ in 0..blocks {
            io::stdout().write_all(&block).unwrap();
            io::stderr().write_all(&block).unwrap();
        }
    }
    println!();
}
