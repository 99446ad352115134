//! Batches in shards: `--shard`, `--out` and `merge`.

mod solve_support;

use std::fs;

use serde_json::Value;
use solve_support::{Folder, positions};

fn without_times(mut objects: Vec<Value>) -> Vec<Value> {
    objects.iter_mut().for_each(|object| object["seconds"] = Value::Null);
    objects
}

fn folder_with_input() -> Folder {
    let folder = Folder::new();
    folder.write("in.obf", positions(11, 40));
    folder
}

#[test]
fn shards_merge_to_the_unsharded_result_and_missing_ones_are_named() {
    let (folder, command) = (folder_with_input(), "search in.obf --depth 5 --all-moves");
    for shard in [2, 0] {
        folder.json(&format!("{command} --shard {shard}/4 --out out -t 4"));
    }
    let partial = folder.run("merge out --json");
    partial.assert_fails(1, "missing or unfinished shards: 1/4, 3/4");
    assert_eq!(partial.objects().len(), 6);

    for shard in [1, 3] {
        folder.json(&format!("{command} --shard {shard}/4 --out out -t 1"));
    }
    let whole = folder.json(&format!("{command} -t 2"));
    assert_eq!(without_times(folder.json("merge out")), without_times(whole));
}

#[test]
fn merge_repeats_errors_and_accepts_shards_without_work() {
    let folder = Folder::new();
    folder.write("in.txt", ["f5", "f5f5"]);
    for shard in 0..3 {
        folder.run(&format!("search in.txt --depth 1 --shard {shard}/3 --out out"));
    }
    let run = folder.run("merge out --json");
    run.assert_fails(1, "in.txt:2");
    assert_eq!((run.objects().len(), run.stderr.lines().count()), (1, 1));
}

#[test]
fn a_file_cut_anywhere_resumes_without_redoing_its_whole_lines() {
    let (folder, command) = (folder_with_input(), "search in.obf --depth 3 --out out -t 1");
    let first = folder.json(command);
    let file = folder.path("out/batch-0-of-1.jsonl");
    let bytes = fs::read(&file).unwrap();
    for length in [0, 5, 40, bytes.len() / 2, bytes.len() - 1, bytes.len()] {
        fs::write(&file, &bytes[..length]).unwrap();
        let lines = bytes[..length].iter().filter(|&&byte| byte == b'\n').count();
        let kept = lines.saturating_sub(2).min(first.len());
        let resumed = folder.json(command);
        // A result that was searched again would have another time.
        assert_eq!(resumed[..kept], first[..kept]);
        assert_eq!(folder.json("merge out"), resumed);
        assert_eq!(without_times(resumed), without_times(first.clone()));
    }
}

#[test]
fn other_work_and_damage_are_refused() {
    let folder = folder_with_input();
    folder.write("other.obf", positions(11, 41));
    folder.run("search typo.obf --depth 2 --shard 0/2 --out out").assert_fails(1, "typo.obf");
    folder.run("search typo.obf --depth 2 --shard 1/2 --out out").assert_fails(1, "no position");
    folder.json("search in.obf --depth 2 --shard 0/2 --out out");
    for (arguments, message) in [
        ("in.obf --depth 3 --shard 1/2", "--depth was 2, and is now 3"),
        ("in.obf --depth 2 --shard 1/3", "in 2 shards, not 3"),
        ("in.obf --depth 2 --shard 1/2 --selectivity 100", "--selectivity was not given"),
        ("in.obf --depth 2 --shard 1/2 --unique", "--unique was not given"),
        ("other.obf --depth 2 --shard 0/2", "another input"),
        ("other.obf --depth 2 --shard 1/2", "another input"),
        ("typo.obf --depth 2 --shard 0/2", "typo.obf"),
    ] {
        folder.run(&format!("search {arguments} --out out")).assert_fails(1, message);
    }
    folder.json("search in.obf --depth 2 --shard 0/2 --out out");
    folder.json("search other.obf --depth 2 --shard 1/2 --out away");
    let name = "batch-1-of-2.jsonl";
    fs::copy(folder.path("away").join(name), folder.path("out").join(name)).unwrap();
    folder.run("merge out").assert_fails(1, "another input");

    let file = folder.path("out/batch-0-of-2.jsonl");
    let text = fs::read_to_string(&file).unwrap();
    for (from, to, message) in
        [("\"nodes\":", "\"nodes\":1", "line 2 is damaged"), (":1}", ":2}", "has format 2")]
    {
        fs::write(&file, text.replacen(from, to, 1)).unwrap();
        folder.run("merge out").assert_fails(1, message);
    }
    folder.run("search in.obf --shard 2/2").assert_fails(2, "I from 0 to N-1");
}

#[test]
fn weights_and_books_count_by_their_contents_and_not_by_their_names() {
    let folder = folder_with_input();
    fs::write(folder.path("w"), include_bytes!("released/files/discs.weights")).unwrap();
    fs::write(folder.path("b"), include_bytes!("released/files/small.book")).unwrap();
    let command = |weights| format!("search in.obf --depth 2 --eval {weights} --book b --out out");
    let first = folder.json(&command("w"));
    fs::rename(folder.path("w"), folder.path("moved")).unwrap();
    assert_eq!(folder.json(&command("moved")), first);

    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/engine/outflank.weights");
    fs::copy(built_in, folder.path("w")).unwrap();
    folder.run(&command("w")).assert_fails(1, "the contents of --eval differ");
    assert_eq!(folder.run("book learn f5f4 --book b -l 1").status, 0);
    folder.run(&command("moved")).assert_fails(1, "the contents of --book differ");
}

#[test]
fn an_input_may_grow_at_its_end_but_not_shrink() {
    let (folder, command) = (folder_with_input(), "search in.obf --depth 2 --out out");
    let first = folder.json(command);
    folder.write("in.obf", positions(12, 40));
    assert_eq!(folder.json(command)[..11], first);
    folder.write("in.obf", positions(10, 40));
    let run = folder.run(command);
    run.assert_fails(1, "another input");
    assert_eq!(run.stdout, "");
}

#[test]
fn rows_keep_the_number_of_their_record_through_filters_shards_and_merge() {
    let folder = Folder::new();
    folder.write("in.txt", ["f5d6", "f5f5", "c4e3", "f5f6", "f5d6c3"]);
    let indices = |rows: &[Value]| Vec::from_iter(rows.iter().map(|row| row["index"].clone()));
    let search = |options: &str| folder.run(&format!("search in.txt --depth 1 --json {options}"));
    assert_eq!(indices(&search("").objects()), [1, 3, 4, 5]);
    assert_eq!(indices(&search("--through f5d6").objects()), [1, 3, 5]);
    assert_eq!(indices(&search("--unique").objects()), [1, 4, 5]);

    let options = "--every-position --unique --error-rows";
    let whole = search(options);
    whole.assert_fails(1, "in.txt:2");
    assert_eq!(indices(&whole.objects()), [1, 1, 1, 2, 4, 5]);
    let error = whole.objects().remove(3);
    assert!(error["error"].as_str().unwrap().contains("f5") && error["score"].is_null());
    for shard in 0..2 {
        search(&format!("{options} --shard {shard}/2 --out out"));
    }
    let merged = folder.run("merge out --json --error-rows");
    assert_eq!(without_times(merged.objects()), without_times(whole.objects()));
    folder.run("solve f5 --error-rows").assert_fails(2, "--json");
}

#[test]
fn a_sharded_match_merges_to_the_unsharded_games() {
    let folder = Folder::new();
    let engine =
        |depth| format!("'{}' gtp --no-book --depth {depth}", env!("CARGO_BIN_EXE_outflank"));
    for options in ["--out whole", "--out parts --shard 0/2", "--out parts --shard 1/2"] {
        let mut command = folder.command(&format!("match --games 4 {options}"));
        assert!(command.args([engine(1), engine(2)]).output().unwrap().status.success());
    }
    let (whole, parts) = (&folder.json("merge whole")[0], &folder.json("merge parts")[0]);
    assert_eq!((&parts["games"], &parts["wins"]), (&4.into(), &whole["wins"]));
    let games = |dir| folder.run(&format!("convert {dir}/games.ggf --to transcript")).stdout;
    assert_eq!((games("parts").lines().count(), games("parts")), (4, games("whole")));
}

#[test]
fn merge_says_what_a_folder_lacks() {
    let folder = Folder::new();
    folder.run("merge nowhere").assert_fails(1, "nowhere");
    folder.run("merge .").assert_fails(1, "no batch, match, split or self-play");
    folder.write("stray.games", ["f5"]);
    folder.run("merge .").assert_fails(1, "no batch, match, split or self-play");
}
