//! The released flags, JSON fields and GTP commands are all still there.

use std::mem::discriminant;

use serde_json::Value;

use crate::solve_support::Folder;
use crate::{play_match, released_files};

/// Each command with its flags, which include all of 47adc3a's. `=` marks one that takes a value.
const FLAGS: &str = include_str!("files/51ce4a0/flags.txt");
/// Commands, each with every JSON field that it printed. Of each array, one item stands for all.
const JSON: &str = include_str!("files/51ce4a0/json.jsonl");

const GTP_COMMANDS: &str = "protocol_version name version known_command list_commands quit \
    list_games set_game boardsize clear_board komi play genmove reg_genmove undo time_settings \
    time_left final_score showboard gogui-rules_game_id gogui-rules_board_size gogui-rules_board \
    gogui-rules_legal_moves gogui-rules_side_to_move gogui-rules_final_result \
    outflank-setup_board outflank-decimal_time";

/// The flags that a line of help defines, such as `-l=` and `--level=` for `-l, --level <N>`.
fn flags_in(line: &str) -> Vec<String> {
    let definition = line.trim_start().split("  ").next().unwrap();
    let mark = if definition.contains(" <") { "=" } else { "" };
    let flags = definition.split([' ', ',']).filter(|word| word.starts_with('-'));
    flags.filter(|_| definition.starts_with('-')).map(|flag| format!("{flag}{mark}")).collect()
}

#[test]
fn every_flag_is_still_there() {
    for (command, flags) in FLAGS.lines().map(|line| line.split_once(':').unwrap()) {
        let help = Folder::new().run(&format!("{command} -h"));
        assert_eq!(help.status, 0, "`{command}` is gone");
        let present: Vec<_> = help.stdout.lines().flat_map(flags_in).collect();
        for flag in flags.split_whitespace() {
            assert!(present.iter().any(|it| it == flag), "`{command}` has lost {flag}");
        }
    }
}

#[test]
fn every_gtp_command_is_still_there() {
    let folder = Folder::new();
    let mut gtp = assert_cmd::Command::from_std(folder.command("gtp --no-book"));
    let output = gtp.write_stdin("list_commands\n").output().unwrap();
    let listed = String::from_utf8(output.stdout).unwrap();
    for command in GTP_COMMANDS.split_whitespace() {
        assert!(listed.split_whitespace().any(|it| it == command), "GTP has lost {command}");
    }
}

/// Asserts that each field within `old` is in one of the values in `new`, with the same type.
fn assert_kept(path: &str, old: &Value, new: &[&Value]) {
    let is_alike = |it: &&Value| old.is_null() || discriminant(*it) == discriminant(old);
    assert!(new.iter().any(is_alike), "{path} is gone, or has changed its type: {new:?}");
    for (name, old) in old.as_object().into_iter().flatten() {
        let fields = Vec::from_iter(new.iter().filter_map(|it| it.get(name)));
        assert_kept(&format!("{path}.{name}"), old, &fields);
    }
    for old in old.as_array().into_iter().flatten() {
        let items = Vec::from_iter(new.iter().filter_map(|it| it.as_array()).flatten());
        assert_kept(&format!("{path}[]"), old, &items);
    }
}

#[test]
fn the_json_of_51ce4a0_keeps_its_fields() {
    let folder = released_files();
    for line in JSON.lines() {
        let (command, old): (String, Value) = serde_json::from_str(line).unwrap();
        assert_kept(&command, &old, &Vec::from_iter(&folder.json(&command)));
    }
}

/// Checks fields and their JSON types, written as `name` for a number, `name"` for text, `name?`
/// for a boolean, `name[` for an array and `name{` for an object. `name~` may be anything.
#[track_caller]
fn assert_fields(object: &Value, fields: &str) {
    for field in fields.split_whitespace() {
        let name = field.trim_end_matches(['"', '?', '[', '{', '~']);
        let value = object.get(name).unwrap_or_else(|| panic!("{name} is gone from {object}"));
        let has_its_type = match &field[name.len()..] {
            "" => value.is_number(),
            "\"" => value.is_string(),
            "?" => value.is_boolean(),
            "[" => value.is_array(),
            "{" => value.is_object(),
            _ => true,
        };
        assert!(has_its_type, "{name} has changed its type in {object}");
    }
}

#[test]
fn the_json_of_solve_search_split_and_merge_keeps_its_fields() {
    const MOVE: &str = r#"move" score exact? lower upper confidence depth pv["#;
    const SPLIT: &str =
        "done? move~ lower upper round jobs jobs_left jobs_solved nodes planning_nodes seconds";
    let folder = released_files();
    for command in ["solve position.obf --all-moves", "search f5 --depth 2 --all-moves"] {
        let row = &folder.json(command)[0];
        assert_fields(row, &format!(r#"board" side" empties {MOVE} nodes seconds moves["#));
        assert_fields(&row["moves"][0], MOVE);
    }
    let row = &folder.json("search f5 --depth 2 --explain --book small.book")[0];
    assert_fields(row, "book? terms[");
    assert_fields(&row["terms"][0], r#"name" mover opponent value"#);

    assert_fields(&folder.json("split position.obf --empties 10 --out new")[0], SPLIT);
    assert_fields(&folder.json("merge checkpoint")[0], &format!(r#"{SPLIT} score move""#));
    assert_fields(&folder.json("merge label")[0], r#"job" batches finished"#);
}

#[test]
fn the_json_of_analyze_and_book_show_keeps_its_fields() {
    let folder = released_files();
    let review = &folder.json("analyze match/games.ggf -l 1")[0];
    assert_fields(review, r#"black{ white{ opening" decisive~ summary[ moves["#);
    assert_fields(&review["black"], r#"name" loss"#);
    assert_fields(&review["white"], r#"name" loss"#);
    assert_fields(&review["moves"][20], r#"number side" move" score best" loss exact? mark""#);

    let shown = &folder.json("book show f5 --book small.book")[0];
    assert_fields(shown, r#"board" side" positions moves["#);
    assert_fields(&shown["moves"][0], r#"move" score level link? pv["#);
}

#[test]
fn the_json_of_match_keeps_its_fields() {
    const SCORE: &str = "wins draws losses score discs elo elo_error los pentanomial[";
    let folder = released_files();
    let report = &folder.json("merge match")[0];
    let totals = "games forfeits duplicates scheduled sprt~ engines[ pairings[";
    assert_fields(report, &format!("{SCORE} {totals}"));
    let usage = "seconds_per_game cpu_seconds_per_game clock_share~ forfeits{";
    assert_fields(&report["engines"][0], &format!(r#"{SCORE} name" {usage}"#));
    assert_fields(&report["pairings"][0], &format!("{SCORE} engines["));

    let report = play_match(&folder, "--games 2 --sprt 0,5").objects().pop().unwrap();
    assert_fields(&report["sprt"], "elo0 elo1 llr lower upper verdict~");
}
