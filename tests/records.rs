//! Files that people bring: the true result, and nothing lost without a word.

use std::path::Path;

use assert_cmd::Command;
use outflank_records::{Reader, Record};

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    errors: String,
}

/// Runs a command in `tests/cases`, with this text on stdin.
fn run(command: &str, stdin: impl Into<Vec<u8>>) -> Run {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut outflank = Command::new(env!("CARGO_BIN_EXE_outflank"));
    outflank.current_dir(folder).args(command.split(' ')).write_stdin(stdin);
    let output = outflank.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        errors: text(output.stderr),
    }
}

/// The output of a command that has nothing to complain of.
#[track_caller]
fn clean(command: &str, stdin: &str) -> String {
    let run = run(command, stdin);
    assert_eq!((run.status, &*run.errors), (0, ""), "{command}");
    run.out
}

fn records(text: &str) -> Vec<Record> {
    Reader::from_bytes(text).unwrap().map(|(_, record)| record.unwrap()).collect()
}

fn results(text: &str) -> Vec<String> {
    records(text).iter().map(|it| it.result().map_or("none".into(), |it| it.to_string())).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in\n{text}"));
}

#[test]
fn every_format_keeps_the_result_that_the_file_gave() {
    let of_csv =
        ["Black won", "none", "White won 30-20", "Black won 33-31", "Draw", "Black won by 4"];
    for (file, wanted) in [
        ("won-unfinished.pgn", &["Black won 40-24"][..]),
        ("quest-pass-then-time.json", &["White won on time"]),
        ("quest-disconnect.json", &["Black won by disconnection"]),
        ("points-result.sgf", &["Black won"]),
        ("termination-name.pgn", &["White won by resignation"]),
        ("odd-margin.sgf", &["Black won by 1"]),
        ("resigned.pgn", &["White won 30-20 by resignation"]),
        ("results.csv", &of_csv),
        ("winner-only.pgn", &["White won"]),
    ] {
        for format in ["csv", "ggf", "sgf", "pgn"] {
            let run = run(&format!("convert {file} --to {format}"), "");
            assert_eq!(results(&run.out), wanted, "{file}: {run:?}");
        }
    }
}

#[test]
fn no_count_or_reason_is_made_up() {
    assert_has(&clean("convert resigned.pgn --to pgn", ""), &["[Result \"20-30\"]"]);
    assert_has(&clean("convert odd-margin.sgf --to csv", ""), &[",black,,,normal,"]);
    assert_has(&clean("convert odd-margin.sgf --to pgn", ""), &["[Result \"1-0\"]"]);
    assert_has(&run("convert winner-only.pgn --to ggf", "").out, &["RE[?]"]);
    assert_has(&clean("analyze won-unfinished.pgn -l 1", ""), &["Black won 40-24"]);
}

#[test]
fn notes_variations_and_tags_pass_between_sgf_and_pgn() {
    let pgn = clean("convert - --to pgn", &clean("convert annotated.pgn --to sgf", ""));
    assert_eq!(pgn, clean("convert annotated.pgn --to pgn", ""));
    let parts = ["[Round \"4\"]", "[TimeControl \"300\"]", "{my note}", "(1... f6 2. e6)", "c3!"];
    assert_has(&pgn, &parts);
    let sgf = clean("convert - --to sgf", &clean("convert annotated.sgf --to pgn", ""));
    let [again, first] = [&sgf, include_str!("cases/annotated.sgf")].map(|text| {
        let mut record = records(text).remove(0);
        record.tags.sort_by(|a, b| a.name.cmp(&b.name));
        record
    });
    assert_eq!(again, first);
    let parts =
        ["BR[3d]", "RO[3]", "GC[line one\nline two]", "C[root comment]", "(;W[f6]C[side line])"];
    assert_has(&sgf, &parts);
    assert_eq!(run("convert annotated.sgf --all-lines --to transcript", "").out, "f5d6c3\nf5f6\n");
}

#[test]
fn one_warning_counts_what_the_output_cannot_hold() {
    let lost = "1 variation, 1 move comment, 1 mark, 1 tag (Round)";
    let warning = format!("warning: left out, because GGF cannot hold them: {lost}\n");
    assert_eq!(run("convert annotated.pgn --to ggf", "").errors, warning);
    let board = "---------------------------OX------XO--------------------------- X; F5:+0; D3:+0;";
    let run = run("convert - --to sgf", format!("{board}\n{board}\n"));
    assert_has(&run.errors, &["2 expected scores, 4 move scores"]);
    assert_eq!((run.status, run.errors.lines().count()), (0, 1));
}

#[test]
fn one_warning_counts_the_fields_that_cannot_be_read() {
    let run = run("convert - --to csv", "black_elo,result,moves\nhigh,1-0,f5\nlow,perhaps,f5\n");
    assert_has(&run.errors, &["2 ratings (stdin:2 (game 1): \"high\", ", "1 result (", "perhaps"]);
    assert_eq!((run.status, run.errors.lines().count(), run.out.lines().count()), (0, 1, 3));
}

#[test]
fn a_score_of_two_numbers_is_a_result_unless_it_counts_the_board() {
    let games = "score,moves\n40:24,f5\n24–40,f5\n4-1,f5\n-4,f5\n";
    let wanted = ["Black won 40-24", "White won 40-24", "none", "none"];
    assert_eq!(results(&clean("convert - --to csv", games)), wanted);
}

#[test]
fn one_persons_log_names_no_winner_by_a_result_that_may_be_theirs() {
    let log = "Opponent,Result,Score,Moves\nBo,W,,f5\nBo,40-24,,f5\nBo,,40-24,f5\n\
               Bo,32-32,,f5\nBo,W+4,,f5\nBo,Black won,,f5\n";
    let run = run("convert - --to csv", log);
    let wanted = ["none", "none", "none", "Draw 32-32", "White won by 4", "Black won"];
    assert_eq!(results(&run.out), wanted);
    assert_has(&run.errors, &["3 one-sided results", "\"W\""]);
}

#[test]
fn a_stray_quote_costs_only_its_row() {
    let run = run("convert stray-quote.csv --to csv", "");
    assert_has(&run.errors, &["stray-quote.csv:2 (game 1): a quote opens a cell"]);
    assert_eq!((run.status, run.errors.lines().count(), records(&run.out).len()), (1, 1, 3));
}

#[test]
fn a_year_filter_names_the_games_that_it_cannot_place() {
    let run = run("convert dates.csv --year 2024 --to csv", "");
    assert_has(&run.errors, &["3 unreadable dates", "dates.csv:3", "3/5/24", "05.03.24", "45356"]);
    assert_eq!((run.status, run.errors.lines().count(), records(&run.out).len()), (0, 1, 1));
}

#[test]
fn ratings_are_read_as_sites_and_spreadsheets_write_them() {
    assert_has(&clean("convert ratings.csv --to csv", ""), &["Ada,Bo,1700,1850.5,"]);
    assert_has(&clean("convert quest-disconnect.json --to csv", ""), &["Ines,Kofi,1612.3,1544.9,"]);
}

#[test]
fn another_encoding_gets_one_message_and_an_option() {
    let file =
        b"[Black \"Zo\xeb\"]\n1. f5 *\n[Black \"Bo\"]\n1. f5 *\n[Black \"\xc9d\"]\n1. f5 *\n";
    let refused = run("convert - --to csv", file);
    assert_has(&refused.errors, &["stdin:1 (game 1): the text is not UTF-8", "--encoding latin1"]);
    let counts = (refused.status, refused.errors.lines().count(), records(&refused.out).len());
    assert_eq!(counts, (1, 1, 1));
    assert_has(&clean("convert latin-1.pgn --encoding latin-1 --to csv", ""), &["Zoë,Bo"]);
    let japanese = run("convert - --encoding shift_jis --to csv", b"\x8d\x95: \x8eR\x93c\nf5d6\n");
    assert_has(&japanese.out, &["\n山田,"]);
    assert_eq!(run("convert f5 --encoding klingon --to csv", "").status, 2);
}

#[test]
fn pairings_give_their_players() {
    let run = run("convert tournament-pairings.json --to csv", "");
    assert_has(&run.out, &["\nInes VALE,Kofi OSEI,", ",white,27,37,"]);
    assert_has(&run.errors, &["\"Mara LIND\" and \"Teo RUSU\" has no moves"]);
    assert_eq!(run.errors.lines().count(), 1);
}

#[test]
fn a_type_or_a_board_is_understood_or_refuses_the_game() {
    let run = run("convert typed-games.json --to csv", "");
    assert_has(&run.errors, &["(game 1): the variant or type of game \"1\" is not supported"]);
    assert_has(&run.out, &["kofi,ines,1130,1233,"]);
    assert_eq!(results(&run.out), ["Black won on time"]);
    let board = "AB[c4][b5][c5][d5][d6][d7][e7][f7]AW[b1][c2][d2][d3][e3][d4][e4][e5][b6][a7]";
    let sgf = clean("convert board-rows-and-moves.json --to sgf", "");
    assert_has(&sgf, &[board, "PL[B];B[f5]C[The quiet move.])"]);
}

#[test]
fn a_forks_marks_are_no_part_of_an_edax_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("again.dat");
    let book = outflank_book::Book::read_edax(&include_bytes!("cases/marked-levels.dat")[..]);
    book.unwrap().write_edax(std::fs::File::create(&path).unwrap()).unwrap();
    // The header has the highest level of any position.
    assert_eq!(std::fs::read(path).unwrap()[18], 4);
}

#[test]
fn ordinary_files_of_other_programs_are_read() {
    let saved = clean("convert saved-by-disc-count.json --to csv", "");
    assert_has(&saved, &["\nInes,Kofi,,,,,2026-03-04,,,,,,,c4c3c2c5e6b2,"]);
    let sheet = clean("convert applet-sheet.txt --to transcript", "");
    assert!(sheet.starts_with("f5f4c3f6") && sheet.trim().len() == 120, "{sheet}");
    assert_has(&clean("convert pp-pass.txt --to pgn", ""), &["[Result \"38-26\"]"]);
    assert_has(&clean("convert moves-then-value.txt --to csv", ""), &[",e6f6g6d6c3f3c7d7e3h6,"]);
}

#[test]
fn a_review_joins_the_notes_that_were_there_and_replaces_an_earlier_one() {
    let game = "[Black \"Ada\"]\n1. e6 {mine} f4 (f6) 2. e3 f6 3. g5 d6 4. e7 f5 5. c5 *";
    let once = clean("analyze - -l 4 --threads 1 --to pgn", game);
    let parts =
        ["{mine\nOutflank: ", "(1... f6)", "f5?? {Outflank: -64 for White, marked ??", "(4... "];
    assert_has(&once, &parts);
    let as_sgf = clean("analyze - -l 4 --threads 1 --to sgf", &once);
    assert_eq!(records(&as_sgf), records(&once));
    let judged = clean("analyze - -l 4 --threads 1 --to pgn", &game.replace("f5 5", "f5!? 5"));
    assert_has(&judged, &["f5!? {Outflank: -64 for White; "]);
}

#[test]
fn every_command_that_reads_a_file_takes_its_encoding() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.pgn"), b"[Black \"Zo\xeb\"]\n\n1. f5 d6 *\n").unwrap();
    for command in [
        "perft 1 g.pgn",
        "book show g.pgn",
        "convert f5d6c3 --to transcript --through g.pgn",
        "train label g.pgn --depth 1 --eval classic --out labels",
    ] {
        let run = |option: &str| {
            let mut outflank = assert_cmd::cargo::cargo_bin_cmd!();
            let words = command.split(' ').chain(option.split_whitespace());
            outflank.current_dir(&folder).env("XDG_DATA_HOME", folder.path()).args(words).assert()
        };
        let refusal = run("").code(1).get_output().stderr.clone();
        assert!(String::from_utf8(refusal).unwrap().contains("--encoding"), "{command}");
        run("--encoding latin1").success();
    }
}
