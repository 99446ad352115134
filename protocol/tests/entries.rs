//! The entries of the study board's library: editing them, and merging two versions.

use outflank_player::Settings;
use outflank_protocol::board::{Action, Session};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

const GAME: &str = "(;GM[2]PB[Ada]PW[Bea]RE[W+T];B[f5];W[d6];B[c3])";

fn reply(request: Value) -> Value {
    let mut session = Session::new(&Settings::default(), []);
    let Action::Reply(reply) = session.receive(request.to_string().as_bytes()) else { panic!() };
    serde_json::from_str(&reply).unwrap()
}

fn ask(request: Value) -> Value {
    let mut reply = reply(request);
    assert!(reply["error"].is_null(), "{reply}");
    reply["result"].take()
}

fn entry(source: impl Into<Value>, edits: &[Value]) -> Value {
    ask(json!({ "ask": "entry", "source": source.into(), "edits": edits }))
}

fn edited(source: &Value, edits: &[Value]) -> Value {
    entry(source.clone(), edits)["sgf"].take()
}

fn merge(base: &Value, ours: &Value, theirs: &Value) -> Value {
    ask(json!({ "ask": "merge", "base": base, "ours": ours, "theirs": theirs }))
}

fn squares(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn on(edit: &str, line: &str) -> Value {
    json!({ "edit": edit, "line": squares(line) })
}

fn comment(line: &str, text: &str) -> Value {
    json!({ "edit": "comment", "line": squares(line), "text": text })
}

/// The line to each node, with the node's comment.
fn nodes(sgf: &Value) -> Vec<(String, String)> {
    let (mut found, mut pending) =
        (Vec::new(), vec![(String::new(), entry(sgf.clone(), &[])["root"].take())]);
    while let Some((before, node)) = pending.pop() {
        let line = format!("{before} {}", node["square"].as_str().unwrap()).trim().to_owned();
        pending.extend(
            node["children"].as_array().unwrap().iter().map(|it| (line.clone(), it.clone())),
        );
        found.push((line, node["comment"].as_str().unwrap().to_owned()));
    }
    found
}

#[test]
fn a_move_at_the_end_extends_an_analysis_but_not_a_game() {
    let add = [on("add", "f5 d6 c3 d3")];
    for game in [GAME, "(;GM[2];B[f5];W[d6];B[c3])"] {
        let tried = entry(game, &add);
        assert_eq!(entry(tried["sgf"].clone(), &[])["game"], entry(game, &[])["game"]);
        assert_eq!(nodes(&tried["sgf"]).len(), 5);
    }
    let analysis = entry(json!({ "moves": ["f5"] }), &[])["sgf"].take();
    assert_eq!(entry(analysis, &add)["game"]["moves"], json!(squares("f5 d6 c3 d3")));
}

#[test]
fn a_variation_never_becomes_the_game_of_named_players() {
    let branched = edited(&GAME.into(), &[on("add", "f5 f6")]);
    let cut = entry(branched.clone(), &[on("delete", "f5 d6")]);
    assert_eq!((&cut["game"]["moves"], &cut["game"]["result"]), (&json!(["f5"]), &Value::Null));

    let promote = on("makeMainLine", "f5 f6");
    assert!(
        reply(json!({ "ask": "entry", "source": branched, "edits": [promote] }))["error"]
            .is_string()
    );
    let copy = entry(branched, &[json!({ "edit": "makeAnalysis" }), promote]);
    assert_eq!(
        (&copy["game"]["moves"], &copy["game"]["black"]),
        (&json!(["f5", "f6"]), &Value::Null)
    );
}

#[test]
fn a_resignation_can_be_taken_back_and_taken_back_moves_are_kept() {
    let game = json!({ "moves": ["f5", "d6"], "black": "Ada" });
    let resigned = entry(game, &[json!({ "edit": "resign", "side": "X" })]);
    assert_eq!(resigned["game"]["result"]["reason"], "resignation");
    assert_eq!(resigned["game"]["result"]["winner"], "O");
    let resumed = entry(
        resigned["sgf"].clone(),
        &[json!({ "edit": "takeBack", "moves": 1 }), on("play", "f5 f6")],
    );
    assert_eq!(
        (&resumed["game"]["moves"], &resumed["game"]["result"]),
        (&json!(["f5", "f6"]), &Value::Null)
    );
    assert!(nodes(&resumed["sgf"]).iter().any(|(line, _)| line == "f5 d6"));
}

#[test]
fn a_shared_entry_keeps_its_name_but_not_its_collection() {
    let texts = [
        json!({ "edit": "name", "text": "A ] b" }),
        json!({ "edit": "collection", "text": "Club" }),
    ];
    let filed = edited(&GAME.into(), &texts);
    let shared = ask(json!({ "ask": "export", "source": filed, "format": "sgf" }))["text"].take();
    let summaries = ask(json!({ "ask": "summaries", "texts": [filed, shared, "(;GM[1])"] }));
    assert_eq!([&summaries[0]["collection"], &summaries[1]["name"]], ["Club", "A ] b"]);
    assert_eq!([&summaries[1]["collection"], &summaries[2]], [&Value::Null; 2]);
}

#[test]
fn a_position_is_found_in_a_variation_and_in_any_orientation() {
    let texts = [GAME.into(), edited(&GAME.into(), &[on("add", "f5 f6")])];
    let reach =
        |line| ask(json!({ "ask": "reach", "texts": texts, "game": { "moves": squares(line) } }));
    assert_eq!([reach("e6 f4"), reach("e6 f6")], [json!([true, true]), json!([false, true])]);
}

#[test]
fn a_merge_keeps_both_comments_and_what_was_added_below_a_deleted_move() {
    let base = edited(&GAME.into(), &[on("add", "f5 f6"), on("add", "f5 f4")]);
    let ours =
        edited(&base, &[comment("f5", "Ours"), on("delete", "f5 f6"), on("delete", "f5 f4")]);
    let theirs = edited(&base, &[comment("f5", "Theirs"), on("add", "f5 f6 e6")]);
    let expected = [comment("f5", "Theirs\nOurs"), on("add", "f5 f6 e6")];
    assert_eq!(merge(&base, &ours, &theirs), edited(&GAME.into(), &expected));
}

#[test]
fn a_merge_without_a_base_takes_the_game_that_went_further() {
    let early = edited(&json!({ "moves": ["f5"], "black": "Ada" }), &[]);
    let late = edited(&early, &[on("play", "f5 d6"), json!({ "edit": "resign", "side": "X" })]);
    assert_eq!(
        [merge(&Value::Null, &early, &late), merge(&Value::Null, &late, &early)],
        [late.clone(), late]
    );
}

/// Adds moves and comments, and also deletes and reorders if `is_destructive`.
fn edit_at_random(sgf: &Value, is_destructive: bool, random: &mut StdRng) -> Value {
    (0..4).fold(sgf.clone(), |sgf, _| {
        let (line, _) = nodes(&sgf).choose(random).unwrap().clone();
        let frames = ask(json!({ "ask": "line", "game": { "moves": squares(&line) } }));
        let legal: Vec<_> =
            frames[squares(&line).len()]["legal"].as_object().unwrap().keys().collect();
        let edit = match random.random_range(0..if is_destructive { 6 } else { 3 }) {
            0 => comment(&line, &format!("Note {}.", random.random::<u16>())),
            1 | 2 => on("add", &format!("{line} {}", legal.choose(random).unwrap())),
            3 => on("delete", &line),
            4 => on("promote", &line),
            _ => json!({ "edit": "mark", "line": ["f5"], "mark": "?!" }),
        };
        edited(&sgf, &[edit])
    })
}

#[test]
fn a_merge_loses_nothing_that_either_side_added() {
    let random = &mut StdRng::seed_from_u64(1);
    for _ in 0..40 {
        let base = edit_at_random(&edited(&GAME.into(), &[]), false, random);
        let [ours, theirs] = [(); 2].map(|()| edit_at_random(&base, true, random));
        assert_eq!(
            [merge(&base, &ours, &base), merge(&base, &base, &ours)],
            [ours.clone(), ours.clone()]
        );

        let (old, merged) = (nodes(&base), nodes(&merge(&base, &ours, &theirs)));
        for (line, note) in nodes(&ours).into_iter().chain(nodes(&theirs)) {
            let is_new = !old.iter().any(|it| it.0 == line && (it.1 == note || note.is_empty()));
            let is_kept = merged.iter().any(|it| it.0 == line && it.1.contains(&note));
            assert!(is_kept || !is_new, "{line} {note}\n{base}\n{ours}\n{theirs}");
        }
    }
}
