//! Engines that misbehave, and engines that merely have a dialect.

use outflank_arena::{Entrant, ExternalEngine};
use outflank_board::{Color, Move};
use outflank_records::Ending;
use serde_json::json;

use crate::{Venue, assert_refused, mock, stderr};

/// The fault strikes in the first game only, so the second shows that the engine was restarted.
#[track_caller]
fn assert_forfeits(mock: &str, options: &str, reason: &str, detail: &str) {
    let (venue, faulty) = (Venue::new(), format!("{mock} at=3 once=struck"));
    let report = venue.play(&[&faulty, ""], &format!("--games 2 --out out {options}"));
    assert_eq!((&report["games"], &report["forfeits"]), (&json!(2), &json!(1)), "{report}");
    assert_eq!(report["engines"][0]["forfeits"], json!({ reason: 1 }));
    assert_eq!(report["engines"][1]["forfeits"], json!({}));

    let games = venue.games("out");
    let (result, comment) = (games[0].result().unwrap(), games[0].comment.as_ref().unwrap());
    assert_eq!(result.winner(), Some(Color::White));
    assert_eq!(result.ending() == Ending::Timeout, reason == "time");
    assert!(comment.contains(detail), "{comment}");
    assert!(games[1].position().is_over());
}

#[test]
fn a_crash_forfeits() {
    assert_forfeits("fault=crash", "", "crash", "it ended");
    assert_forfeits("nboard fault=crash", "", "crash", "it ended");
}

#[test]
fn a_hang_forfeits() {
    assert_forfeits("fault=hang", "--timeout 3", "hang", "no answer to `genmove black`");
}

#[test]
fn a_lost_clock_forfeits() {
    assert_forfeits("nboard fault=hang", "--tc 1=3+0.1", "time", "no answer to `go`");
}

#[test]
fn anything_but_a_legal_move_forfeits() {
    assert_forfeits("fault=d4", "", "illegal_move", "d4 is already taken");
    assert_forfeits("nboard fault=PA", "", "illegal_move", "a pass is allowed only");
    assert_forfeits("fault=z9]", "", "illegal_move", "`z9]` is not a move");
    assert_forfeits("fault=refuse", "", "refusal", "`? no`");
    assert_forfeits("fault=resign", "", "resignation", "resigned");
}

#[test]
fn small_delays_add_up_to_a_loss_unless_the_margin_covers_them() {
    let play = |options| Venue::new().play(&["think=20", ""], options)["engines"][0].clone();
    assert_eq!(play("--games 1 --tc 1=0.05 --margin 0.03")["forfeits"], json!({ "time": 1 }));
    let spared = play("--games 1 --tc 1=0.05 --margin 600");
    assert_eq!(spared["forfeits"], json!({}));
    assert!(spared["clock_share"].as_f64().unwrap() > 1.0);
}

#[test]
fn a_flood_is_drained_and_an_endless_one_is_a_hang() {
    let report = Venue::new().play(&["fault=flood", "nboard fault=flood"], "--games 1");
    assert_eq!(report["forfeits"], 0);
    let report = Venue::new().play(&["fault=endless", ""], "--games 1 --timeout 2");
    assert_eq!(report["forfeits"], 1);
}

#[test]
fn an_engine_that_cannot_start_ends_the_match_before_any_game() {
    let venue = Venue::new();
    let start = |engine: &str, why| {
        let mut command = venue.command(&["", ""], "--out out");
        assert_refused(command.arg(engine), 1, &format!("cannot start engine `{engine}`: {why}"));
    };
    start("./no-such-engine", "");
    start("nboard:", "the command is empty");
    start("engine 'unclosed", "missing closing quote");
    start(&format!("\"{}\" --bad-option", env!("CARGO_BIN_EXE_outflank")), "it ended");
    assert_refused(&mut venue.command(&["idle", ""], "--reply-timeout 0.2"), 1, "no answer");
    assert_refused(&mut venue.command(&["", ""], "--dir 2=gone"), 1, "there is no folder gone");

    assert!(!venue.path("out/games.ggf").exists());
    assert_eq!(
        venue.play(&["", ""], "--games 2 --out out")["games"],
        2,
        "the folder is still free"
    );
}

#[test]
fn commands_never_reach_a_shell() {
    let venue = Venue::new();
    venue.play(&["log='a b;$HOME' >made", ""], "--games 1");
    assert!(venue.path("a b;$HOME").exists() && !venue.path("made").exists());
}

#[test]
fn a_program_is_found_in_its_folder_by_any_path_and_without_its_extension() {
    let venue = Venue(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let folder = venue.path("my engines");
    std::fs::create_dir(&folder).unwrap();
    let program = folder.join("copy").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::hard_link(env!("CARGO_BIN_EXE_outflank"), program).unwrap();
    let options = "gtp --depth 1 --hash 1 --no-book";
    let by_path = format!("\"my engines{}copy\" {options}", std::path::MAIN_SEPARATOR);
    let mut command = venue.command(&[], "--games 1");
    let output = command.args([&by_path, &format!("copy {options}"), "--dir", "2=my engines"]);
    let output = output.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", stderr(&output));
}

#[test]
fn passes_are_told_only_to_engines_that_need_them() {
    let venue = Venue::new();
    let mocks = ["go_style seed=1", "seed=2", "nboard seed=3"];
    assert_eq!(venue.play(&mocks, "--games 30 --passes 1 --out out")["forfeits"], 0);
    for pairing in venue.moves("out").chunks(30) {
        assert!(pairing.iter().any(|game| game.moves().any(|mv| mv == Move::Pass)));
    }
    let output = venue.command(&mocks[..2], "--games 30").output().unwrap();
    assert!(stderr(&output).contains("does it need to be told of passes?"));
}

#[test]
fn each_engine_is_told_of_its_clock_in_its_own_dialect() {
    let venue = Venue::new();
    let mocks = ["lists=outflank-decimal_time log=1", "log=2", "nboard log=3", "log=4"];
    venue.write("openings", "f5d6\n");
    let clocks = "--tc 1=600.9+1.75 --tc 2=600.9+1.75 --tc 3=10:00+2 --depth 7";
    venue.play(&mocks, &format!("--games 1 --gauntlet --openings openings {clocks}"));
    let told = |log: &str, text: &str| venue.read(log).contains(text);
    assert!(told("1", "time_settings 600.9 1.75 0\n") && told("1", "time_left black 600.9 0\n"));
    assert!(told("2", "time_settings 600 1 0\n") && told("2", "time_left white 600 0\n"));
    assert!(
        told("3", "set depth 7\n") && told("3", "TI[10:00/00:02]") && told("3", "B[f5//2.000]")
    );
    assert!(told("4", "genmove white\n") && !told("4", "time_") && told("4", "quit\n"));
}

#[test]
fn an_nboard_engine_always_gets_a_depth_and_may_answer_on_stderr() {
    let venue = Venue::new();
    let report = venue.play(&["nboard stderr log=1", "nboard log=2"], "--games 2 --depth 2=3");
    assert_eq!(report["forfeits"], 0);
    for (log, depth) in [("1", "set depth 16\n"), ("2", "set depth 3\n")] {
        assert!(venue.read(log).split("go\n").next().unwrap().contains(depth));
    }
}

#[test]
fn an_engine_can_be_driven_through_edaxs_console() {
    let engine = format!("edax:\"{}\" edax -n 1 -h 12 -l 60", env!("CARGO_BIN_EXE_outflank"));
    for options in ["--depth 2", "--tc 2=0.5 --margin 600"] {
        let venue = Venue::new();
        let output =
            venue.command(&[""], &format!("--games 2 --json {options}")).arg(&engine).output();
        let report: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert_eq!([&report["games"], &report["forfeits"]], [2, 0], "{options}");
    }
}

#[test]
fn set_up_boards_need_engines_that_can_take_them() {
    let venue = Venue::new();
    let board = format!("{}OO------XX{} O", "-".repeat(27), "-".repeat(27));
    venue.write("boards", &format!("{board}\n"));
    let options = "--games 2 --openings boards --out out";
    assert_refused(&mut venue.command(&["nboard", ""], options), 1, "set-up boards");
    assert_eq!(venue.play(&["nboard", "lists=outflank-setup_board"], options)["forfeits"], 0);
    assert!(venue.moves("out").iter().all(|game| game.start().to_string() == board));
}

#[test]
fn edax_is_stopped_when_it_has_less_than_the_second_that_it_would_assume() {
    let venue = Venue::new();
    let report = venue.play(&["edax log=log", ""], "--games 2 --tc 1=0.4 --margin 60");
    assert_eq!(report["forfeits"], 0);
    let log = venue.read("log");
    assert!(log.contains("game-time 1.000\n") && !log.contains("game-time 0"), "{log}");
    assert!(log.contains("verbose 2\n") && log.contains("go\nstop\n"), "{log}");
}

#[test]
fn an_external_engine_moves_in_any_game_and_restarts_after_a_fault() {
    let start = |options| {
        ExternalEngine::start(&Entrant::new(mock::command(options)), Default::default()).unwrap()
    };
    let game = |moves| outflank_records::transcript::parse(moves).unwrap().into_game();
    for options in ["", "nboard", "edax"] {
        let mut engine = start(options);
        for game in [game("f5d6c3"), game("d3"), game("d3c3b3b2f5a3a1c1")] {
            assert!(game.position().play(engine.choose(&game).unwrap()).is_ok());
        }
    }
    let mut engine = start("fault=a1 at=2");
    let answers = [(); 3].map(|()| engine.choose(&game("f5")).map_err(|why| why.to_string()));
    assert!(answers[1].as_ref().unwrap_err().contains("it played a1") && answers[2].is_ok());
    let set_up = outflank_board::Game::new(game("f5").position());
    assert!(engine.choose(&set_up).unwrap_err().to_string().contains("cannot set up a board"));
}
