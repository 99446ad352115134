use crate::{LAST_MOVE, TO_A_PASS, WIPE_OUT, at_level, converse};

/// Plays `moves` with alternating colours, and then checks the reply to each request.
#[track_caller]
fn check(moves: &str, dialogue: &[(&str, &str)]) {
    let colors = ["b", "w"].into_iter().cycle();
    let plays: Vec<_> = moves
        .split_whitespace()
        .zip(colors)
        .map(|(mv, side)| format!("play {side} {mv}"))
        .collect();
    let steps = plays.iter().map(|play| (play.as_str(), "=")).chain(dialogue.iter().copied());
    let input: String = steps.clone().map(|(request, _)| format!("{request}\n")).collect();
    let output = converse(at_level(2), input);
    let mut replies = output.split_terminator("\n\n");
    for (request, expected) in steps {
        assert_eq!(replies.next().map(str::trim_end), Some(expected), "to {request}");
    }
    assert_eq!(replies.next(), None);
}

#[test]
fn framing_follows_the_standard() {
    let input = "\u{feff}7 name\r\n\n  # a remark\n8\tfrob\nna\x07me # too\n9\nquit\nname\n";
    let output = "=7 Outflank\n\n?8 unknown command\n\n= Outflank\n\n?9 unknown command\n\n= \n\n";
    assert_eq!(converse(at_level(1), input), output);
}

#[test]
fn garbage_is_refused_and_the_engine_carries_on() {
    let long = [b"5 name ", &[b' '; 1 << 20][..], b"\n"].concat();
    let input = [b"\xff\xfe\n", &long[..], b"name"].concat();
    let output = "? unknown command\n\n?5 line too long\n\n= Outflank\n\n";
    assert_eq!(converse(at_level(1), input), output);
}

#[test]
fn every_listed_command_is_known() {
    let list = converse(at_level(1), "list_commands");
    for command in list.split_whitespace().skip(1) {
        let replies = converse(at_level(1), format!("known_command {command}\n{command}"));
        assert!(replies.starts_with("= true") && !replies.contains("unknown"), "{command}");
    }
    check("", &[("known_command frob", "= false")]);
}

#[test]
fn a_pass_may_be_told_asked_for_or_left_out() {
    let blacks_turn = ("gogui-rules_legal_moves", "= pass");
    let undo = ("undo", "=");
    check(TO_A_PASS, &[("play B PASS", "="), ("play WHITE B4", "="), undo, undo, blacks_turn]);
    check(TO_A_PASS, &[("genmove b", "= pass"), ("play w b4", "="), undo, undo, blacks_turn]);
    check(TO_A_PASS, &[("play w b4", "="), undo, blacks_turn]);
}

#[test]
fn a_refused_command_changes_nothing() {
    let illegal = "? illegal move";
    let unchanged = ("gogui-rules_legal_moves", "= pass");
    for refused in [
        ("play w a8", illegal),
        ("play w c1", illegal),
        ("play w pass", illegal),
        ("play b b4", illegal),
        ("play w z9", "? syntax error"),
        ("genmove green", "? syntax error"),
        ("time_settings 1 NaN 0", "? syntax error"),
        ("boardsize 10", "? unacceptable size"),
        ("set_game Go", "? unsupported game"),
    ] {
        check(TO_A_PASS, &[refused, unchanged]);
    }
    check("", &[("genmove w", illegal), ("play b pass", illegal), ("undo", "? cannot undo")]);
}

#[test]
fn a_finished_game_takes_passes_and_ignores_komi() {
    let score = ("final_score", "= B+64");
    let passes = [("genmove w", "= pass"), ("play b pass", "="), ("play b pass", "=")];
    check(WIPE_OUT, &[&passes[..], &[("komi 6.5", "="), score]].concat());
    check(WIPE_OUT, &[passes[0], ("undo", "="), score, ("gogui-rules_legal_moves", "=")]);
}

#[test]
fn any_board_can_be_set_up() {
    let setup = format!("outflank-setup_board {LAST_MOVE}");
    let short = "? a board needs 64 squares and the side to move, but this has 3 symbols";
    check(
        "f5",
        &[
            (&setup, "="),
            ("outflank-setup_board XO X", short),
            ("reg_genmove b", "= h8"),
            ("genmove b", "= h8"),
            ("final_score", "= 0"),
        ],
    );
}

#[test]
fn gogui_sees_row_8_first_and_squares_in_upper_case() {
    let empty = ". . . . . . . .\n".repeat(3);
    let board = format!("= {empty}. . . X X X . .\n. . . O X . . .\n{}", empty.trim_end());
    let side = ("gogui-rules_side_to_move", "= white");
    check("f5", &[("gogui-rules_board", &board), ("gogui-rules_legal_moves", "= F4 D6 F6"), side]);
}

#[test]
fn a_clock_ends_an_endless_search_and_input_ends_pondering() {
    let mut settings = at_level(60);
    settings.ponder = true;
    let input = "time_settings 0.2 0 0\ngenmove b\ntime_left w -1 0\ngenmove w\n";
    let output = converse(settings, input);
    assert_eq!(output.matches('=').count(), 4, "{output}");
}
