//! The study board's messages.

use outflank_engine::{Engine, Options, Stop};
use outflank_player::{Player, Settings};
use outflank_protocol::board::{Action, MAX_MESSAGE_BYTES, Session};
use serde_json::{Value, json};

/// Black has no move after these, but White has.
const BEFORE_A_PASS: [&str; 8] = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"];
/// A solve proves that another move scores 12 before it finds the one that scores 14.
const ENDGAME: &str = "--OXX-----OXXX--OOXXXXX-OXXXXXX-OXXXXOOOOOOXOOO-O-OOOO-----XOO-- X";

struct Board {
    player: Player,
    session: Session,
}

impl Board {
    fn new() -> Self {
        let player = Player::new(Engine::new(Options::default()).unwrap(), Settings::default());
        Self { session: Session::new(player.settings(), []), player }
    }

    /// The replies to a job that is paused so many times, each after two replies.
    fn paused_replies(&mut self, request: &Value, pauses: usize) -> Vec<Value> {
        let Action::Start(job) = self.session.receive(request.to_string().as_bytes()) else {
            panic!("{request} is no job")
        };
        let mut replies = Vec::new();
        for run in 1.. {
            let (stop, mut count) = (Stop::default(), 0);
            let mut keep = |reply: String| {
                replies.push(serde_json::from_str(&reply).unwrap());
                count += 1;
                if run <= pauses && count == 2 {
                    stop.stop();
                }
            };
            if job.run(&mut self.player, &stop, &mut keep) {
                break;
            }
        }
        replies
    }

    fn replies(&mut self, message: &[u8]) -> Vec<Value> {
        let mut replies = Vec::new();
        let mut keep = |reply: String| replies.push(serde_json::from_str(&reply).unwrap());
        match self.session.receive(message) {
            Action::Reply(reply) => keep(reply),
            Action::Start(job) => assert!(job.run(&mut self.player, &Stop::default(), &mut keep)),
            Action::Stop => {}
        }
        replies
    }

    fn last_reply(&mut self, request: Value) -> Value {
        self.replies(request.to_string().as_bytes()).pop().unwrap()
    }

    fn result(&mut self, request: Value) -> Value {
        let reply = self.last_reply(request);
        reply.get("result").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    fn open(&mut self, name: &str, text: &str) -> Value {
        self.replies(format!("{}\n{text}", json!({ "ask": "file", "name": name })).as_bytes());
        self.last_reply(json!({ "ask": "open" }))
    }
}

#[test]
fn a_line_has_a_frame_for_each_disc_and_plays_forced_passes() {
    let frames = Board::new().result(json!({ "ask": "line", "game": { "moves": BEFORE_A_PASS } }));
    assert_eq!(frames.as_array().unwrap().len(), 9);
    assert_eq!(
        frames[0]["legal"],
        json!({ "c4": ["d4"], "d3": ["d4"], "e6": ["e5"], "f5": ["e5"] })
    );
    assert_eq!((&frames[1]["black"], &frames[1]["white"]), (&json!(4), &json!(1)));
    assert_eq!((&frames[8]["passed"], &frames[8]["side"]), (&json!(true), &json!("O")));
}

#[test]
fn a_single_position_keeps_its_forced_pass() {
    let mut board = Board::new();
    let text = BEFORE_A_PASS.concat();
    let facts = board.result(json!({ "ask": "position", "text": text }));
    assert_eq!((&facts["side"], &facts["legal"]), (&json!("X"), &json!(["pass"])));
    let after = board.result(json!({ "ask": "position", "text": text, "move": "pass" }));
    assert_eq!(after["side"], "O");

    let position = format!("{} X", facts["board"].as_str().unwrap());
    let limits = json!({ "depth": 3, "allMoves": false });
    let search = json!({ "job": "search", "position": position, "limits": limits });
    let [first, second] = [(); 2].map(|()| board.result(search.clone()));
    assert_eq!(first["moves"][0]["move"], "pass");
    assert_eq!(first["nodes"], second["nodes"]);
}

#[test]
fn a_bad_request_gets_an_error_with_its_number() {
    let mut board = Board::new();
    for (mut request, cause) in [
        (json!({ "ask": "dance" }), "malformed"),
        (json!({ "ask": "line", "game": { "moves": ["a1"] } }), "a1 flips no disc"),
        (json!({ "job": "solve", "game": { "start": "XO" } }), "position cannot be read"),
        (json!({ "job": "choose", "game": {}, "skill": 11 }), "1 to 10"),
        (json!({ "job": "attempt", "game": {}, "square": "d4", "goal": "win" }), "taken"),
        (json!({ "job": "profile", "player": "nobody", "level": 1 }), "no loaded game"),
        (json!({ "job": "puzzle", "empties": 8, "seed": 1, "loaded": true }), "no puzzle"),
        (json!({ "ask": "game", "index": 0 }), "no such game"),
    ] {
        request["id"] = 7.into();
        let reply = board.last_reply(request);
        assert!(reply["id"] == 7 && reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    for message in ["", "[", &"[".repeat(100_000), "\u{0}\n\n"] {
        assert!(board.replies(message.as_bytes())[0]["error"].is_string());
    }
    let large =
        format!("{}\n{}", json!({ "ask": "file", "name": "" }), " ".repeat(MAX_MESSAGE_BYTES));
    assert_eq!(board.replies(large.as_bytes())[0]["error"], "that is over the limit of 64 MiB");
}

#[test]
fn many_games_join_those_loaded_and_one_game_does_not() {
    let mut board = Board::new();
    let opened = board.open("club.txt", "f5d6c3\nf5f5\nf5f6\ne6f4c3\n")["result"].take();
    assert_eq!((&opened["count"], &opened["faultCount"]), (&json!(3), &json!(1)));
    assert!(opened["faults"][0].as_str().unwrap().starts_with("club.txt: line 2: move 2"));
    assert_eq!(board.open("", "tiger")["result"]["first"]["moves"][4], "c4");
    assert!(board.open("", "f5f5")["error"].is_string());

    let through = json!({ "moves": ["f5", "d6"] });
    assert_eq!(
        board.result(json!({ "ask": "explore", "game": through, "filter": {} }))["games"],
        2
    );
    let rows = board.result(json!({ "ask": "games", "filter": {}, "through": through }));
    assert_eq!((&rows[0][0], &rows[1][0]), (&json!(0), &json!(2)));
}

/// Games as PGN, from each one's black player, white player, event, year and moves.
fn club(games: &[[&str; 5]]) -> String {
    let tags = ["Black", "White", "Event", "Date"];
    let game = |fields: &[&str; 5]| {
        let tags = tags.iter().zip(fields).map(|(tag, text)| format!("[{tag} \"{text}\"]\n"));
        format!("{}1. {}\n\n", tags.collect::<String>(), fields[4])
    };
    games.iter().map(game).collect()
}

const CLUB: [[&str; 5]; 5] = [
    ["Osei Kofi", "Vale Inès", "Leeds Open", "2020", "f5 d6"],
    ["Vale Inès", "KOFI OSEI", "Leeds Open", "2021", "f5 f6"],
    ["Vale Inès", "Osei Kofi", "York", "2022", "f5 f4"],
    ["Osei Ama", "Vale Inès", "York", "2022", "f5 d6"],
    ["Osei", "Osei Ama", "York", "2023", "f5 d6"],
];

#[test]
fn a_file_adds_only_the_games_that_no_earlier_file_had() {
    let mut board = Board::new();
    let mut added = |games| board.open("club.pgn", &club(games))["result"]["added"].take();
    assert_eq!([added(&CLUB[..2]), added(&CLUB[..2]), added(&CLUB[1..])], [2, 0, 3]);
    let loaded = board.result(json!({ "ask": "loaded" }));
    assert_eq!((&loaded["games"], &loaded["years"]), (&json!(5), &json!([2020, 2021, 2022, 2023])));
    assert_eq!(board.result(json!({ "ask": "unload" }))["games"], 0);
}

#[test]
fn names_complete_and_a_filter_never_sums_namesakes() {
    let mut board = Board::new();
    board.open("club.pgn", &club(&CLUB));
    let mut names = |field, typed| {
        let names = board.result(json!({ "ask": "names", "field": field, "typed": typed }));
        let text = |it: &Value| format!("{} {}", it["name"].as_str().unwrap(), it["games"]);
        names.as_array().unwrap().iter().map(text).collect::<Vec<_>>()
    };
    assert_eq!(names("player", "os"), ["Osei Kofi 3", "Osei Ama 2", "Osei 1"]);
    assert_eq!(names("player", "osei"), ["Osei 1", "Osei Kofi 3", "Osei Ama 2"]);
    assert_eq!(names("player", "ines v"), ["Vale Inès 4"]);
    assert_eq!(names("event", "op"), ["Leeds Open 2"]);

    for (filter, games) in [
        (json!({ "player": "Osei" }), 1),
        (json!({ "player": "Osei Kofi" }), 3),
        (json!({ "player": "Osei Kofi", "color": "O" }), 2),
        (json!({ "player": "Osei Kofi", "color": "O", "event": "leeds" }), 1),
        (json!({ "years": "2021-2022" }), 3),
    ] {
        let explored = board.result(json!({ "ask": "explore", "game": {}, "filter": filter }));
        let rows = board.result(json!({ "ask": "games", "filter": filter }));
        assert_eq!([&explored["games"], &rows.as_array().unwrap().len().into()], [games; 2]);
    }
}

#[test]
fn a_saved_game_keeps_what_the_page_does_not_show() {
    let mut board = Board::new();
    let pgn = "[Black \"Ada\"]\n[BlackElo \"1850\"]\n[Site \"Leeds\"]\n1. f5 d6";
    let game = board.open("", pgn)["result"]["first"].take();
    let saved = board.result(json!({ "ask": "export", "source": game, "format": "pgn" }));
    assert!(["Ada", "1850", "Leeds"].iter().all(|it| saved["text"].as_str().unwrap().contains(it)));
}

#[test]
fn a_paused_solve_proves_the_score_and_never_reports_a_shallower_iteration() {
    for pauses in [0, 4] {
        let request = json!({ "job": "solve", "game": { "start": ENDGAME } });
        let mut replies = Board::new().paused_replies(&request, pauses);
        let values = replies.pop().unwrap()["result"].take();
        assert_eq!((&values["proven"], &values["moves"][0]["score"]), (&json!(true), &json!(14.0)));
        let effort = |it: &Value| ["depth", "confidence"].map(|name| it["progress"][name].as_u64());
        assert!(replies.len() > 1 && replies.is_sorted_by_key(effort));
    }
}

#[test]
fn a_review_that_is_left_and_asked_for_again_goes_on_where_it_was() {
    let request = json!({ "job": "review", "game": { "moves": BEFORE_A_PASS }, "level": 6 });
    let mut board = Board::new();
    let Action::Start(job) = board.session.receive(request.to_string().as_bytes()) else {
        panic!()
    };
    let stop = Stop::default();
    let mut leave_after_first_round = |reply: String| {
        if reply.contains("summary") {
            stop.stop();
        }
    };
    assert!(!job.run(&mut board.player, &stop, &mut leave_after_first_round));
    drop(job);
    board.result(json!({ "job": "choose", "game": {}, "level": 1 }));
    let replies = board.paused_replies(&request, 0);
    assert!(replies[0]["progress"]["review"].is_object(), "{}", replies[0]);
    assert!(replies.last().unwrap()["result"]["moves"].is_array());
}

#[test]
fn only_the_solution_of_a_puzzle_passes() {
    let mut board = Board::new();
    let puzzle = board.result(json!({ "job": "puzzle", "empties": 8, "seed": 3, "loaded": false }));
    let game = puzzle["game"].clone();
    let values = board.result(json!({ "job": "analyze", "game": game }));
    let moves = values["moves"].as_array().unwrap();
    assert!(moves.len() >= 3);
    for (rank, value) in moves.iter().enumerate() {
        let request =
            json!({ "job": "attempt", "game": game, "square": value["move"], "goal": "win" });
        assert_eq!(board.result(request)["passed"], rank == 0);
    }
}
