//! Edax's command line. The expected layouts are those of Edax 4.5.6.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{env, fs};

use assert_cmd::cargo::cargo_bin_cmd;
use outflank_book::Book;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tempfile::TempDir;

/// Black wins by 18 with g8, and by 12 with h1.
const PROBLEM: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
/// White must pass, and Black then draws with h8.
const WHITE_PASSES: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- O";
const START: &str = "---------------------------OX------XO--------------------------- X";
const RULE: &str = "------+-----+--------------+-------------+----------+---------------------";

/// Stdout and stderr of a run that must succeed.
fn edax_in(folder: &TempDir, flags: &str, input: &str) -> (String, String) {
    let mut command = cargo_bin_cmd!("outflank");
    command.current_dir(folder).args(["edax", "-n", "1", "-h", "16"]).args(flags.split(' '));
    let output = command.write_stdin(input).assert().success().get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn edax(flags: &str, input: &str) -> String {
    edax_in(&TempDir::new().unwrap(), flags, input).0
}

/// The lines of `-solve`.
fn solve(flags: &str, problems: &str) -> Vec<String> {
    edax(&format!("-solve /dev/stdin {flags}"), problems).lines().map(String::from).collect()
}

#[test]
fn a_board_and_go_give_edaxs_bytes() {
    let board = PROBLEM.replace('X', "b").replace('O', "w").replace('-', ".");
    let input = format!("setboard {board}\nGO\n");
    assert_eq!(edax("-q --level 10 -eval-file none", &input), ">\n>\n\nEdax plays G8\n>\n");
}

#[test]
fn passes_are_explicit_and_the_end_is_announced() {
    let input = format!("setboard {WHITE_PASSES}\ngo\nundo\npass\ngo\ngo\nnew\nh8\n");
    let (output, errors) = edax_in(&TempDir::new().unwrap(), "-q", &input);
    let replies = ["\nEdax plays PS\n", "", "\nYou play PS\n", "\nEdax plays H8\n"];
    let expected = format!(">\n>\n{}>\n\n*** Game Over ***\n>\n>\n>\n", replies.join(">\n"));
    assert_eq!(output, expected);
    assert!(errors.contains("h8 is illegal"), "{errors}");
}

#[test]
fn the_board_is_drawn_before_each_prompt() {
    let output = edax("-l 1", "play f5 d6\nundo\nundo\nredo\n");
    let lines: Vec<_> = output.lines().collect();
    let board = &lines[lines.len() - 12..];
    assert_eq!(board[0], "  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H");
    assert_eq!(
        board[2],
        "2 - - - - - - - - 2    4 discs   3 moves   2 |  |  |  |  |  |  |  |  | 2"
    );
    assert_eq!(
        board[4],
        "4 - - - O * . - - 4  ply  2 (59 empties)   4 |  |  |  |()|##|  |  |  | 4"
    );
    assert_eq!(
        board[5],
        "5 - - - * * * - - 5    White's turn (O)    5 |  |  |  |##|()| 1|  |  | 5"
    );
    assert_eq!(board[10..], ["", ">"]);
}

#[test]
fn a_forced_opening_is_followed_in_any_mirror_image() {
    assert!(edax("-q", "go\n").contains("plays F5"));
    assert!(edax("-q", "force f5f4\nd3\ngo\n").contains("plays E3"));
}

#[test]
fn a_mode_moves_unasked() {
    let output = edax("-q -l 1", &format!("setboard {WHITE_PASSES}\nmode 2\n"));
    assert_eq!(output, ">\n>\n\n\nEdax plays PS\n\n\nEdax plays H8\n>\n");
}

#[test]
fn stop_and_quit_end_an_endless_search_and_drop_what_waits() {
    for (command, prompts) in [("stop", 4), ("quit", 3)] {
        let output = edax("-q -l 60", &format!("f5\ngo\ngo\n{command}\n"));
        assert_eq!((output.matches("plays").count(), output.matches('>').count()), (1, prompts));
    }
}

#[test]
fn a_hint_has_a_row_for_each_move() {
    let output = edax("-q", &format!("set level = 7\nsetboard {PROBLEM}\nhint 2\n"));
    let rows: Vec<_> = output.lines().filter(|line| line.len() > 1).collect();
    assert_eq!(rows.len(), 2);
    assert_eq!((&rows[0][..11], &rows[0][53..56], rows[0].len()), ("   14   +18", "g8 ", 79));
    assert_eq!((&rows[1][..11], &rows[1][53..56]), ("   14   +12", "h1 "));
}

#[test]
fn an_edax_book_is_played_from_and_never_written() {
    let (folder, mut bytes) = (TempDir::new().unwrap(), Vec::new());
    Book::built_in().write_edax(&mut bytes).unwrap();
    fs::write(folder.path().join("b.dat"), &bytes).unwrap();
    let input = "f5\nhint 1\ngo\nbook off\nl 1\nhint 1\n";
    let (output, errors) = edax_in(&folder, "-q -l 60 -book-file b.dat -auto-store on", input);
    assert_eq!((output.matches("\nbook    ").count(), output.matches("plays").count()), (1, 1));
    let input = "b off\nb load b.dat\nB ON\nf5\ngo\nbook load none\nl 1\ngo\n";
    let (output, warnings) = edax_in(&folder, "-l 60", input);
    let rows: Vec<_> = output.lines().filter(|line| line.starts_with("book ")).collect();
    let mv = &output.split_once("Edax plays ").unwrap().1[..2];
    assert_eq!((rows.len(), &rows[0][52..54], rows[0][52..].split(' ').count()), (1, mv, 8));
    assert!(output.contains(&format!("{RULE}-\n{}\n{RULE}-\n\nEdax plays", rows[0])));
    assert!(warnings.contains("none does not exist"), "{warnings}");
    assert!(errors.contains("`auto-store` is not supported"), "{errors}");
    assert!(fs::read(folder.path().join("b.dat")).unwrap() == bytes);
}

#[test]
fn problems_are_numbered_and_wrong_answers_are_named() {
    let problems = format!(
        "% title\n{PROBLEM}; G8:+18;\njunk\n\n{PROBLEM}; H1:+24; G8:+18;\n{PROBLEM}; H1:+24;\n{WHITE_PASSES};\n"
    );
    let lines = solve("-l 60", &problems);
    assert_eq!([&lines[1], &lines[6]], [&format!("---+{RULE}"); 2]);
    assert_eq!(
        (&lines[2][..15], &lines[2][57..60], lines[2].len()),
        ("  1|   14   +18", "g8 ", 78)
    );
    assert_eq!(&lines[3][77..], " Erroneous move: H1 expected, with score +24, error = +6");
    assert_eq!(&lines[4][77..], " Erroneous score: +24 expected");
    assert_eq!((&lines[5][..15], lines[5][57..].trim_end()), ("  4|    1   +00", "PS h8"));
    assert!(lines[7].starts_with("/dev/stdin: "));
    let errors = "mean absolute score error = 3.000; mean absolute move error = 1.500";
    assert_eq!(lines[8], format!("4 positions; 1 erroneous move; 0 erroneous score; {errors}"));
    assert_eq!(solve("-q", &problems).len(), 2);
}

#[test]
fn the_depth_column_shows_the_search_that_was_asked_for() {
    for (flags, board, depth) in [
        ("-l 0", PROBLEM, "    0 "),
        ("-l 6", PROBLEM, "    6 "),
        ("-l 7", PROBLEM, "   14 "),
        ("-l 11", START, "11@73%"),
        ("-d 5 -selectivity 2", PROBLEM, " 5@95%"),
        ("-selectivity 1", PROBLEM, "14@87%"),
    ] {
        assert_eq!(&solve(flags, board)[2][4..10], depth, "{flags}");
    }
}

#[test]
fn a_score_outside_the_window_is_a_true_bound() {
    let score = |window| solve(window, PROBLEM)[2][11..15].to_owned();
    let bound = |score: &str, mark| score.strip_prefix(mark).unwrap().parse::<i32>().unwrap();
    assert!((2..=18).contains(&bound(&score("-alpha -1 -beta 1"), '>')));
    assert!((18..=30).contains(&bound(&score("-alpha 30 -beta 40"), '<')));
    assert_eq!(score("-alpha 16 -beta 20"), " +18");
}

#[test]
fn under_edaxs_name_each_problem_is_answered_before_the_next_is_sent() {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("lEdax-x64{}", env::consts::EXE_SUFFIX));
    fs::hard_link(env!("CARGO_BIN_EXE_outflank"), &program).unwrap();
    let mut command = Command::new(program);
    command.args(["-solve", "/dev/stdin", "-verbose", "3"]).stderr(Stdio::null());
    let mut edax = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(edax.stdout.take().unwrap()).lines().map(Result::unwrap);
    for number in 1..=2 {
        writeln!(edax.stdin.as_ref().unwrap(), "{PROBLEM};").unwrap();
        let mut to_rule = || output.by_ref().take_while(|it| it != RULE).collect::<Vec<_>>();
        let (head, rows) = (to_rule(), to_rule());
        assert_eq!(head[1], format!("*** problem # {number} ***"));
        assert_eq!(head[7], "4 . O * O * O * * 4 *: discs = 27    moves =  8");
        assert!(rows[rows.len() - 2].starts_with("   14   +18"), "{rows:?}");
    }
    assert!(edax.wait().unwrap().success());
}

#[test]
fn edax_ini_is_read_before_the_flags() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("edax.ini"), "# mine\r\nset level = 3\r\nfrob 2\r\n").unwrap();
    let (output, errors) = edax_in(&folder, "-solve /dev/stdin", PROBLEM);
    assert!(output.contains("  1|    3 ") && errors.contains("edax.ini:3: Edax's `frob`"));
    assert!(errors.contains("Outflank version"));
    assert!(edax_in(&folder, "-solve /dev/stdin -l 2", PROBLEM).0.contains("  1|    2 "));
}

#[test]
fn what_is_not_supported_is_named() {
    for (flags, status, message) in [
        ("-xboard", 2, "`xboard` is not supported"),
        ("-l deep", 2, "`l` takes a whole number"),
        ("-solve", 2, "`solve` needs a value"),
        ("-alpha 2 -beta 2", 2, "above alpha"),
        ("-solve missing.obf", 1, "missing.obf"),
    ] {
        let run = cargo_bin_cmd!("outflank").arg("edax").args(flags.split(' ')).assert();
        let errors = run.code(status).stdout("").get_output().stderr.clone();
        assert!(String::from_utf8(errors).unwrap().contains(message), "{flags}");
    }
    let (output, errors) = edax_in(&TempDir::new().unwrap(), "-q", "analyze\nbook deviate 2 2\n");
    assert_eq!(output, ">\n>\n>\n");
    assert!(errors.contains("`analyze`") && errors.contains("`book deviate`"), "{errors}");
}

#[test]
fn the_other_protocols_are_flags() {
    assert_eq!(edax("-gtp -q", "name\n"), "= Outflank\n\n");
    assert!(edax("-nboard", "nboard 2\nset depth 2\ngo\n").contains("=== "));
}

#[test]
fn no_mixture_of_commands_breaks_the_console() {
    let commands = "go hint undo redo new init play force setboard book mode verbose width alpha \
                    move-time game-time ponder set f5 d6 c3 pass # é";
    let commands: Vec<_> = commands.split_whitespace().collect();
    let values = ["", "", "0", "1", "2", "-1", "1e18", "on", "=", "f5d6é", PROBLEM, WHITE_PASSES];
    let mut rng = StdRng::seed_from_u64(1);
    let mut line = |_| {
        format!("{} {}\n", commands.choose(&mut rng).unwrap(), values.choose(&mut rng).unwrap())
    };
    assert!(edax("-l 1", &(0..3000).map(&mut line).collect::<String>()).ends_with(">\n"));
}

#[test]
fn exit_waits_its_turn() {
    // Each search outlasts the time that `quit` would give it.
    let output = edax("-q -l 60 -move-time 0.6", "f5\ngo\ngo\nexit\ngo\n");
    assert_eq!(output.matches("plays").count(), 2);
}

#[test]
fn an_opening_is_played_by_name_and_a_missing_side_follows_from_parity() {
    let board = |input: &str| {
        let output = edax("-l 1", input);
        let last = output.lines().rev().skip(3).take(8);
        last.map(|line| line[..17].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(board("play tiger\n"), board("play f5d6c3d3c4\n"));
    assert_eq!(board("f5\nplay Tiger\n"), board("play f5d6c3d3c4\n"));
    assert!(edax("-q", "force tiger\ngo\ngo\ngo\n").ends_with("plays C3\n>\n"));
    assert!(edax("-q", &format!("setboard {}\ngo\n", &PROBLEM[..64])).contains("plays G8"));
    assert!(edax("-q", &format!("setboard {}\ngo\n", &WHITE_PASSES[..64])).contains("plays PS"));
}

#[test]
fn nothing_is_answered_for_a_position_that_could_not_be_set() {
    let run = |input: String| edax_in(&TempDir::new().unwrap(), "-q -l 1", &input);
    for failure in
        ["setboard XO-", "play no such", "play f5,d6", "play f5f4\nplay tiger", "load a.ggf"]
    {
        let (output, errors) = run(format!("{failure}\ngo\nhint 1\nf5\nundo\nmode 2\n"));
        assert_eq!(output.replace(">\n", ""), "", "{failure}");
        assert!(errors.contains("`go` is refused"), "{errors}");
        assert!(run(format!("{failure}\ninit\ngo\n")).0.contains("plays F5"));
        let after_new = run(format!("{failure}\nnew\ngo\n")).0;
        assert_eq!(after_new.contains("plays"), failure.starts_with("play"));
    }
}

#[test]
fn self_play_repeats_swaps_and_quits() {
    let games = |flags: &str, input: &str| {
        let output =
            edax(&format!("-q -l 1 {flags}"), &format!("setboard {WHITE_PASSES}\n{input}"));
        (
            output.matches("plays PS").count(),
            output.matches("plays H8").count(),
            output.matches('>').count(),
        )
    };
    assert_eq!(games("-repeat 3 -auto-quit on", "mode 2\n"), (3, 3, 2));
    assert_eq!(games("-repeat 2", "mode 2\n"), (2, 2, 3));
    assert_eq!(games("-auto-start on", "go\ngo\ngo\n"), (2, 1, 5));
    assert_eq!(games("-repeat 2 -auto-swap on", "ps\nmode 1\n"), (1, 1, 4));
}

#[test]
fn commands_are_echoed_and_a_file_is_solved_from_the_console() {
    assert_eq!(edax("-q -echo on", "play  F5 d6\nexit\n"), "> play F5 d6\n\n> exit \n\n");
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("My.obf"), format!("{PROBLEM}; G8:+18;\n")).unwrap();
    let (output, errors) = edax_in(&folder, "-l 10", "solve My.obf\nsolve none\ngo\n");
    assert!(output.contains("\n  1|   14   +18") && output.contains("\nMy.obf: "), "{output}");
    assert!(output.contains("plays F5") && errors.contains("cannot read `none`"), "{errors}");
}
