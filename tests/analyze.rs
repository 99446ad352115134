//! `outflank analyze`.

use std::fs;

use assert_cmd::Command;
use outflank_board::{Color, Game, Position};
use outflank_records::ggf;
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

fn random_game(seed: u64) -> Game {
    let (mut game, mut rng) = (Game::default(), StdRng::seed_from_u64(seed));
    while let Some((mv, _)) = game.position().successors().choose(&mut rng) {
        game.play(mv).unwrap();
    }
    game
}

/// The exit status, stdout and stderr of a quick `analyze`.
fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, folder.path())));
    command.current_dir(folder).args(["analyze", "-l", "3", "--eval", "classic"]);
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn json_has_an_object_a_game_with_its_passes() {
    let arguments = ["--json", "d3c3b3b2f5a3a1c1e3", "f5f5", WIPE_OUT];
    let (status, out, errors) = run(&tempdir().unwrap(), &arguments);
    assert!(status == 1 && errors.contains("move 2 (f5) is illegal"), "{errors}");
    let games: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(games.len(), 2);

    let (pass, last) = (&games[0]["moves"][8], &games[1]["moves"][8]);
    assert_eq!([&pass["side"], &pass["move"], &pass["best"]], ["X", "pass", "pass"]);
    assert_eq!([&last["score"], &last["loss"], &pass["loss"]], [64, 0, 0]);
    assert_eq!(games[0]["moves"][9]["number"], 9);
}

#[test]
fn the_table_names_the_opening_and_the_decisive_move() {
    let (status, out, _) = run(&tempdir().unwrap(), &[WIPE_OUT]);
    assert_eq!(status, 0);
    for part in ["Opening: Perpendicular", "Black won, 13-0.", "decided the game: White", "??"] {
        assert!(out.contains(part), "{part} is not in {out}");
    }
}

#[test]
fn a_name_cannot_add_markup_to_the_page() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "[Black \"</script><img>\"]\n1. f5 d6\n").unwrap();
    assert_eq!(run(&folder, &["a.pgn", "--html", "a.html"]).0, 0);
    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains(r"\u003c/script>\u003cimg>") && !page.contains("<img"));
}

#[test]
fn mistaken_arguments_are_refused_before_any_work() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("games.txt"), "f5d6").unwrap();
    for (arguments, message) in [
        (&["--html", "games.txt", "f5"][..], "games.txt: this command did not make it"),
        (&["--html", "missing/a.html", "f5"], "no such folder"),
        (&[&Position::START.to_string()], "no moves to judge"),
    ] {
        let (status, out, errors) = run(&folder, arguments);
        assert!(status == 1 && out.is_empty() && errors.contains(message), "{errors}");
    }
}

fn json_lines(folder: &TempDir, arguments: &[&str]) -> Vec<Value> {
    let (status, out, errors) = run(folder, &[arguments, &["--json"]].concat());
    assert_eq!(status, 0, "{errors}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_opening_loses_nothing_to_a_mirror_image_and_decides_nothing() {
    for options in [&[][..], &["--no-book"]] {
        let game = &json_lines(&tempdir().unwrap(), &[&["f5d6c3d3c4"], options].concat())[0];
        assert_eq!([&game["moves"][0]["loss"], &game["decisive"]], [&0.into(), &Value::Null]);
        assert_eq!(game["moves"][0]["book"], options.is_empty());
        assert_eq!(game["ending"], "unfinished");
    }
}

#[test]
fn the_opening_of_an_xot_game_is_not_judged() {
    let moves = "1. c4 c5 2. d6 e7 3. b5 a5 4. b6 e3 5. a6 b4 6. b3 c3 *";
    let game = &json_lines(&tempdir().unwrap(), &[&format!("[Variant \"xot\"]\n{moves}\n")])[0];
    for (ply, mv) in game["moves"].as_array().unwrap().iter().enumerate() {
        assert_eq!(mv["imposed"], ply < 8);
        assert!(ply >= 8 || (mv["loss"] == 0 && mv["mark"] == ""));
    }
    assert_eq!(game["decisive"], Value::Null);
}

#[test]
fn a_loss_on_time_blames_no_move() {
    let pgn =
        "[Result \"0-1\"]\n[Termination \"time forfeit\"]\n1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5\n";
    let (_, out, _) = run(&tempdir().unwrap(), &[pgn]);
    assert!(out.contains("White won on time") && !out.contains("decided the game"), "{out}");
}

#[test]
fn a_player_gets_a_record_and_drills() {
    let folder = tempdir().unwrap();
    let game = |black, white| format!("[Black \"{black}\"]\n[White \"{white}\"]\n{WIPE_OUT}\n\n");
    let games = [game("Bo", "Ada Lée"), game("Bo", "Cy"), game("Ada Lée", "Cy")].concat();
    fs::write(folder.path().join("club.pgn"), games).unwrap();
    for _ in 0..2 {
        let rows = json_lines(&folder, &["club.pgn", "--player", "lee ada", "--drills", "d.ggf"]);
        let [first, second, record] = &rows[..] else { panic!("{rows:?}") };
        let discs = |value: &Value| value.as_f64().unwrap();
        let loss = discs(&first["white"]["loss"]) + discs(&second["black"]["loss"]);
        assert_eq!((&record["player"], &record["games"]), (&"Ada Lée".into(), &2.into()));
        assert_eq!([discs(&record["loss"]), discs(&record["phases"]["opening"])], [loss; 2]);
        let drills = fs::read_to_string(folder.path().join("d.ggf")).unwrap();
        assert_eq!(drills.lines().count(), record["worst"].as_array().unwrap().len());
    }
}

#[test]
fn the_page_is_written_even_if_no_one_reads_the_table() {
    let folder = tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.current_dir(&folder).args(["analyze", "f5d6", "f5f6", "-l", "2", "--html", "a.html"]);
    assert!(command.stdout(writer).status().unwrap().success());
    assert!(fs::read_to_string(folder.path().join("a.html")).unwrap().contains("Diagonal"));
}

#[test]
fn only_a_page_of_our_own_is_replaced() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.html"), "<h1>Club news</h1>").unwrap();
    let status = |name| run(&folder, &["f5", "--html", name]).0;
    assert_eq!(["a.html", "a.html", "mine.html"].map(status), [0, 0, 1]);
    assert_eq!(fs::read(folder.path().join("mine.html")).unwrap(), b"<h1>Club news</h1>");
}

/// A folder with `club.pgn`, in which Ada Lee has each colour once, and Ada Poe has White.
fn club() -> TempDir {
    let folder = tempdir().unwrap();
    let game = |(black, white)| format!("[Black \"{black}\"]\n[White \"{white}\"]\n{WIPE_OUT}\n\n");
    let games = [("Bo", "Ada Lee"), ("Ada Lee", "Cy"), ("Cy", "Ada Poe")].map(game);
    fs::write(folder.path().join("club.pgn"), games.concat()).unwrap();
    folder
}

#[test]
fn a_colour_chooses_among_the_games_of_a_player() {
    let rows = json_lines(&club(), &["club.pgn", "--player", "Lee", "--color", "black"]);
    assert_eq!((rows.len(), &rows[0]["white"]["name"]), (2, &"Cy".into()));
}

#[test]
fn a_colour_chooses_the_drills_of_a_pasted_game() {
    let (folder, game) = (tempdir().unwrap(), random_game(1));
    let moves: Vec<_> = game.moves().take(30).map(|mv| mv.to_string()).collect();
    let sides = |options: &[&str]| {
        let mut arguments: Vec<_> = moves.iter().map(String::as_str).collect();
        arguments.extend([&["-t", "1", "--drills", "my drills.ggf"], options].concat());
        let _ = fs::remove_file(folder.path().join("my drills.ggf"));
        let (status, _, errors) = run(&folder, &arguments);
        let drills = fs::read_to_string(folder.path().join("my drills.ggf")).unwrap();
        let saved = format!("Saved {} drill", drills.lines().count());
        assert!(status == 0 && errors.starts_with(&saved), "{errors}");
        assert!(errors.ends_with("outflank play 'my drills.ggf' --drill\n"), "{errors}");
        let sides = drills.lines().map(|line| ggf::parse(line).unwrap().position().side());
        [Color::Black, Color::White].map(|color| sides.clone().filter(|&it| it == color).count())
    };
    let [black, white] = sides(&[]);
    assert_eq!(sides(&["--color", "black"]), [black, 0]);
    assert_eq!(sides(&["--color", "white"]), [0, white]);
}

#[test]
fn no_drills_for_want_of_games_is_not_blamed_on_the_moves() {
    let (_, _, errors) = run(&club(), &["club.pgn", "--player", "Nobody", "--drills", "d.ggf"]);
    assert!(errors.contains("no game to judge") && !errors.contains("marked"), "{errors}");
}

#[test]
fn a_shared_name_gets_one_warning_and_its_record_is_no_one_players() {
    let (_, out, errors) = run(&club(), &["club.pgn", "--player", "Ada"]);
    assert!(out.contains("\nAda: 3 games"), "{out}");
    assert_eq!(errors.lines().count(), 1, "{errors}");
    assert!(errors.contains("Ada Lee (2 games), Ada Poe (1 game)"), "{errors}");
}

#[test]
fn a_worst_move_comes_with_the_way_to_its_position() {
    let (_, out, _) = run(&club(), &["club.pgn", "--player", "Poe"]);
    let (_, entry) = out.split_once("Game 1, move 8: White's f5??").expect(&out);
    let command = entry.lines().find_map(|line| line.strip_prefix("    Try it: "));
    assert_eq!(command, Some("outflank play e6f4e3f6g5d6e7"));
}

#[test]
fn drills_are_added_to_their_file_once_each() {
    let folder = tempdir().unwrap();
    let add = |game| {
        assert_eq!(run(&folder, &[game, "-t", "1", "--drills", "d.ggf"]).0, 0);
        fs::read_to_string(folder.path().join("d.ggf")).unwrap()
    };
    let [first, both, again] = [WIPE_OUT, "f5f6e6f4g7", WIPE_OUT].map(add);
    assert!(both.starts_with(&first) && both.len() > first.len(), "{both}");
    assert_eq!(again, both);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_games_in_the_page_the_drills_and_the_summary() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    // After one game the command waits for input, or is deep in an endless review.
    for (level, next) in [("3", ""), ("60", "f5d6")] {
        let folder = tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.args(["analyze", "-", "--player", "Ada", "--no-book", "-t", "1", "-l", level]);
        command.args(["--html", "a.html", "--drills", "d.ggf"]).current_dir(&folder);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let ending = "--OOOOO--OOOOOO-XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXOOOOOOOO-XXXXXX- X";
        let start: Position = ending.parse().unwrap();
        let worst = start.successors().max_by_key(|&(_, after)| minimax(after)).unwrap().0;
        writeln!(input, "(;GM[Othello]PB[Ada]BO[8 {ending}]B[{worst}];)").unwrap();
        if !next.is_empty() {
            writeln!(input, "(;GM[Othello]PB[Ada]B[f5]W[d6];)").unwrap();
        }
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().starts_with("Game 1"));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert!(Vec::from_iter(lines).iter().any(|line| line.starts_with("Ada: 1 game")));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(read("a.html").contains("Ada") && read("d.ggf").lines().count() == 1);
    }

    fn minimax(position: Position) -> i32 {
        let scores = position.successors().map(|(_, after)| -minimax(after));
        scores.max().unwrap_or_else(|| position.outcome().unwrap().score(position.side()))
    }
}
