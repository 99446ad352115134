//! `outflank ui`: whom its server answers, and what it serves.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

struct Server {
    process: Child,
    host: String,
    token: String,
    /// Stands for the user's data folder.
    data: TempDir,
}

impl Server {
    fn start(inputs: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.args(["ui", "--no-open", "--port", "0", "-t", "1"]).args(inputs);
        let data = TempDir::new().unwrap();
        command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, data.path())));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let address = address.trim_end().strip_prefix("http://").unwrap();
        let (host, token) = address.split_once("/#token=").unwrap();
        Self { process, host: host.into(), token: token.into(), data }
    }

    /// The status of a request that would open a WebSocket if its path were the engine's.
    fn status(&self, path: &str, host: &str, origin: Option<&str>) -> u16 {
        let origin = origin.map_or(String::new(), |origin| format!("Origin: {origin}\r\n"));
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: {host}\r\n{origin}Connection: Upgrade\r\n\
             Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        );
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut line = *b"HTTP/1.1 000";
        stream.read_exact(&mut line).unwrap();
        str::from_utf8(&line[9..]).unwrap().parse().unwrap()
    }

    fn engine_path(&self) -> String {
        format!("/engine?token={}", self.token)
    }

    fn library(&self) -> PathBuf {
        self.data.path().join("outflank/library")
    }

    fn connect(&self) -> WebSocket<TcpStream> {
        self.connect_to("engine")
    }

    fn connect_to(&self, path: &str) -> WebSocket<TcpStream> {
        let url = format!("ws://{}/{path}?token={}", self.host, self.token);
        tungstenite::client(url, TcpStream::connect(&self.host).unwrap()).unwrap().0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn send(socket: &mut WebSocket<TcpStream>, request: Value) {
    socket.send(Message::text(request.to_string())).unwrap();
}

fn next_reply(socket: &mut WebSocket<TcpStream>) -> Value {
    serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap()
}

#[test]
fn a_foreign_host_or_origin_is_refused_even_with_the_token() {
    let server = Server::start(&[]);
    let (host, own) = (&server.host, format!("http://{}", server.host));
    assert!(host.starts_with("127.0.0.1:"));
    for (path, success) in [("/".into(), 200), (server.engine_path(), 101)] {
        assert_eq!(server.status(&path, host, Some(&own)), success);
        assert_eq!(server.status(&path, &host.replace("127.0.0.1", "localhost"), None), success);
        for foreign in [&host.replace("127.0.0.1", "foreign.invalid"), "127.0.0.1:1", ""] {
            assert_eq!(server.status(&path, foreign, None), 403, "{foreign}");
        }
        for foreign in ["http://foreign.invalid", "http://127.0.0.1:1", "null", &format!("{own}0")]
        {
            assert_eq!(server.status(&path, host, Some(foreign)), 403, "{foreign}");
        }
    }
}

#[test]
fn only_the_files_of_the_page_need_no_token() {
    let (server, other) = (Server::start(&[]), Server::start(&[]));
    let status = |path: &str| server.status(path, &server.host, None);
    assert_eq!(["/main.js", "/base.css"].map(status), [200, 200]);
    assert_eq!(["/engine", "/engine?token=", &other.engine_path()].map(status), [403; 3]);
    assert_eq!(["/library", &format!("/library?token={}", other.token)].map(status), [403; 2]);
    for path in ["/Cargo.toml", "/../package.json", "/../../Cargo.toml"] {
        assert_eq!([path, &format!("{path}?token={}", server.token)].map(status), [403, 404]);
    }
}

#[test]
fn the_games_of_the_command_line_are_loaded() {
    let server = Server::start(&["f5d6", "f5f6e6"]);
    let mut socket = server.connect();
    send(&mut socket, json!({ "id": 1, "ask": "game", "index": 1 }));
    assert_eq!(next_reply(&mut socket)["result"]["moves"], json!(["f5", "f6", "e6"]));
}

#[test]
fn a_new_job_ends_a_solve_that_would_never_finish() {
    let server = Server::start(&[]);
    let mut socket = server.connect();
    send(&mut socket, json!({ "id": 1, "job": "solve", "game": {} }));
    assert!(next_reply(&mut socket)["progress"]["depth"].is_u64());
    send(&mut socket, json!({ "id": 2, "job": "choose", "game": { "moves": ["f5"] }, "skill": 1 }));
    let last =
        std::iter::repeat_with(|| next_reply(&mut socket)).find(|it| it["progress"].is_null());
    let last = last.unwrap();
    assert_eq!(last["id"], 2);
    assert!(["f4", "d6", "f6"].contains(&last["result"].as_str().unwrap()));
}

#[test]
fn a_message_past_the_limit_closes_the_connection_before_it_is_read() {
    let server = Server::start(&[]);
    let mut socket = server.connect();
    let length = (64u64 << 20) + 1;
    let masked_binary_frame = [&[0x82, 0xff][..], &length.to_be_bytes(), &[0; 4]].concat();
    socket.get_mut().write_all(&masked_binary_frame).unwrap();
    assert!(socket.read().is_err());
    assert_eq!(server.status("/", &server.host, None), 200);
}

#[test]
fn input_with_no_game_is_an_error_and_starts_no_server() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let output = command.args(["ui", "--no-open", "f5f5"]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("f5 is already taken"));
}

/// Each page would fill a table of its own, and none may wait for another's endless solve.
#[cfg(target_os = "linux")]
#[test]
fn eight_busy_pages_share_one_table() {
    let server = Server::start(&["--hash", "128"]);
    let begin_solve = |_| {
        let mut socket = server.connect();
        send(&mut socket, json!({ "id": 1, "job": "solve", "game": {} }));
        while next_reply(&mut socket)["progress"]["depth"].as_u64().unwrap() < 12 {}
        socket
    };
    let _pages: [_; 8] = std::array::from_fn(begin_solve);
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let megabytes = peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10;
    println!("{megabytes} MB");
    assert!(megabytes <= 128 + 150);
}

#[test]
fn pings_do_not_disturb_the_replies_of_a_job() {
    let server = Server::start(&[]);
    let mut socket = server.connect();
    // This solve never ends, and reports its progress for ever.
    send(&mut socket, json!({ "id": 1, "job": "solve", "game": { "moves": ["f5"] } }));
    let (mut pongs, mut replies) = (0, 0);
    while pongs < 20 || replies < 10 {
        socket.send(Message::Ping(vec![7; 100].into())).unwrap();
        match socket.read().unwrap() {
            Message::Pong(payload) => {
                assert_eq!(payload, vec![7; 100]);
                pongs += 1;
            }
            reply => {
                let reply: Value = serde_json::from_slice(&reply.into_data()).unwrap();
                assert!(reply["progress"].is_object(), "{reply}");
                replies += 1;
            }
        }
    }
}

const ID: &str = "00000000000000ab";
const GAME: &str = "(;GM[2]PB[Ada];B[f5];W[d6])";

fn ask(socket: &mut WebSocket<TcpStream>, request: Value) -> Value {
    send(socket, request);
    next_reply(socket)
}

fn swap(shelf: &str, id: &str, expected: Option<&str>, text: Option<&str>) -> Value {
    json!({ "ask": "swap", "shelf": shelf, "id": id, "expected": expected, "text": text })
}

#[test]
fn the_library_is_a_folder_whose_entries_the_command_line_reads() {
    let server = Server::start(&[]);
    let mut socket = server.connect_to("library");
    assert_eq!(ask(&mut socket, json!({ "ask": "list", "shelf": "entries" }))["result"], json!([]));
    assert!(!server.library().exists());
    for (shelf, text) in [("entries", GAME), ("bin", "(;GM[2];B[e6])"), ("documents", "{}")] {
        assert_eq!(ask(&mut socket, swap(shelf, ID, None, Some(text)))["result"], text);
    }
    let mut convert = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let output = convert.arg("convert").arg(server.library()).args(["--to", "transcript"]).output();
    assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), "f5d6\n");
}

#[test]
fn a_write_from_an_old_version_gets_the_newer_one_even_from_another_server() {
    let first = Server::start(&[]);
    let second = Server::start(&["--library", first.library().to_str().unwrap()]);
    ask(&mut first.connect_to("library"), swap("entries", ID, None, Some(GAME)));
    let mut socket = second.connect_to("library");
    for (expected, text) in [(None, Some("other")), (Some("older"), None)] {
        assert_eq!(ask(&mut socket, swap("entries", ID, expected, text))["result"], GAME);
    }
    assert_eq!(ask(&mut socket, swap("entries", ID, Some(GAME), None))["result"], Value::Null);
    assert!(!first.library().join(format!("{ID}.sgf")).exists());
}

#[test]
fn a_file_that_the_user_put_in_the_library_keeps_its_name() {
    let server = Server::start(&[]);
    let file = server.library().join("My game.SGF");
    fs::create_dir_all(server.library()).unwrap();
    fs::write(&file, GAME).unwrap();
    let mut socket = server.connect_to("library");
    let listed = ask(&mut socket, json!({ "ask": "list", "shelf": "entries" }));
    let id = listed["result"][0]["id"].as_str().unwrap();
    ask(&mut socket, swap("entries", id, Some(GAME), Some("(;GM[2])")));
    assert_eq!(fs::read_to_string(file).unwrap(), "(;GM[2])");
}

#[test]
fn nothing_from_a_page_leads_out_of_the_library() {
    let server = Server::start(&[]);
    let mut socket = server.connect_to("library");
    for (shelf, id) in [("entries", "../outside"), ("entries", "+00000000000000b"), ("..", ID)] {
        assert_eq!(ask(&mut socket, swap(shelf, id, None, Some(GAME)))["ask"], "error");
    }
    assert_eq!(fs::read_dir(server.data.path()).unwrap().count(), 0);

    #[cfg(unix)]
    {
        let outside = server.data.path().join("outside.sgf");
        fs::write(&outside, GAME).unwrap();
        fs::create_dir_all(server.library()).unwrap();
        std::os::unix::fs::symlink(&outside, server.library().join(format!("{ID}.sgf"))).unwrap();
        for (expected, text) in [(None, None), (Some(GAME), Some("changed"))] {
            assert_eq!(ask(&mut socket, swap("entries", ID, expected, text))["ask"], "error");
        }
        assert_eq!(fs::read_to_string(outside).unwrap(), GAME);
    }
}

#[test]
fn a_library_of_a_later_version_is_refused() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join(".outflank")).unwrap();
    fs::write(folder.path().join(".outflank/version"), "2\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let output =
        command.args(["ui", "--no-open", "--library"]).arg(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a later Outflank"));
}
