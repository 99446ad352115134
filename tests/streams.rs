//! Closed and full outputs, an output that is an input, and the hang-up of a terminal.

#[allow(dead_code, reason = "it serves several test programs")]
mod solve_support;

use std::fs::{self, File};
use std::process::Stdio;

use solve_support::{Folder, Run, positions};

/// A pipe whose reader has gone, as `head` does.
fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

fn run_into(folder: &Folder, arguments: &str, stdout: impl Into<Stdio>) -> Run {
    folder.command(arguments).stdout(stdout).output().unwrap().into()
}

#[test]
fn a_closed_stdout_hides_no_wrong_score_and_no_unfinished_work() {
    let (folder, positions) = (Folder::new(), positions(3, 7));
    folder.write("plain.obf", &positions);
    folder.write("wrong.obf", [format!("{}", positions[0]), format!("{}; +64;", positions[1])]);
    folder.run("solve wrong.obf --out wrong").assert_fails(1, "but the file says +64");
    folder.json("solve plain.obf --shard 0/2 --out half");
    folder.write("one.obf", [format!("{}; +64;", positions[1])]);
    for (arguments, message) in [
        ("solve wrong.obf -t 1", "before the whole input was checked"),
        ("solve one.obf", "but the file says +64"),
        ("solve one.obf --checkpoint one", "but the file says +64"),
        ("solve plain.obf --out out", "the same command resumes"),
        ("merge wrong", "but the file says +64"),
        ("merge half", "missing or unfinished shards: 1/2"),
    ] {
        run_into(&folder, arguments, closed_pipe()).assert_fails(1, message);
    }
    let quiet = run_into(&folder, "solve plain.obf", closed_pipe());
    assert_eq!((quiet.status, quiet.stderr.as_str()), (0, ""));
}

#[test]
fn results_are_never_written_into_the_input() {
    let folder = Folder::new();
    fs::create_dir(folder.path("all")).unwrap();
    folder.write("all/in.obf", positions(1, 7));
    let before = fs::read(folder.path("all/in.obf")).unwrap();
    for command in ["solve all --json --error-rows", "split all/in.obf --empties 5 --out s"] {
        let input = File::options().append(true).open(folder.path("all/in.obf")).unwrap();
        run_into(&folder, command, input).assert_fails(1, "both an input and the output");
    }
    folder.run("solve all --out all/results").assert_fails(1, "within an input");
    assert_eq!(fs::read(folder.path("all/in.obf")).unwrap(), before);
}

#[test]
fn an_unwritable_folder_is_found_before_an_endless_solve() {
    let folder = Folder::new();
    folder.write("file", ["text"]);
    for command in ["solve f5 --out", "solve f5 --checkpoint", "split f5 --empties 50 --out"] {
        folder.run(&format!("{command} file/out")).assert_fails(1, "file");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_a_failure_and_never_a_panic() {
    let (folder, full) = (Folder::new(), || File::options().write(true).open("/dev/full").unwrap());
    folder.write("in.obf", positions(1, 7));
    folder.json("solve in.obf --out out");
    for arguments in [
        "solve in.obf",
        "merge out",
        "search f5 --depth 1 --json",
        "split in.obf --empties 5 --out split",
        "train openings --count 1 --depth 1",
        "convert f5 --to ggf",
        "perft 1",
        "man",
        "completions bash",
        "--help",
    ] {
        run_into(&folder, arguments, full()).assert_fails(1, "No space left");
    }
    for (arguments, status) in [("merge nowhere", 1), ("solve f5f5", 1), ("solve --wrong", 2)] {
        let run = folder.command(arguments).stderr(full()).status().unwrap();
        assert_eq!(run.code(), Some(status), "{arguments}");
    }
    let mut goes_on = folder.command("solve f5f5 in.obf --json");
    let run = Run::from(goes_on.stderr(full()).output().unwrap());
    assert_eq!((run.status, run.objects().len()), (1, 1));
}

#[cfg(unix)]
#[test]
fn a_hang_up_interrupts_a_solve_except_under_nohup() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Command;

    // If the tests themselves run under nohup, so does every child.
    let is_inherited = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    for (launcher, is_ignored) in [("nohup", true), ("env", is_inherited)] {
        let mut command = Command::new(launcher);
        command.args([env!("CARGO_BIN_EXE_outflank"), "solve", "-", "--json"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (mut lines, position) = (BufReader::new(stdout).lines(), positions(1, 7)[0]);
        writeln!(stdin, "{position}").unwrap();
        lines.next().unwrap().unwrap();

        Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
        if is_ignored {
            writeln!(stdin, "{position}").unwrap();
            drop(stdin);
        }
        let expected = if is_ignored { (0, 1) } else { (130, 0) };
        assert_eq!((child.wait().unwrap().code().unwrap(), lines.count()), expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_book_goes_on_growing_under_nohup() {
    use std::process::Command;
    use std::time::{Duration, Instant};

    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_outflank")).current_dir(&folder);
    command.args("book build --positions 1000000 -l 12 -t 1 --hash 4 --book grown".split(' '));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let has = |set: &str, signal: u32| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let bits = status.lines().find_map(|line| line.strip_prefix(set)).unwrap();
        u64::from_str_radix(bits.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
    };
    // Once it catches SIGTERM (15) it has set its handlers, and must still ignore SIGHUP (1).
    let is_immune = || has("SigCgt:", 15) && has("SigIgn:", 1);
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_immune() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    let is_immune = Instant::now() < deadline;
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(is_immune);
}
