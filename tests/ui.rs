//! `outflank ui`: whom its server answers, and what it serves.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

struct Server {
    process: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(inputs: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.args(["ui", "--no-open", "--port", "0", "-t", "1"]).args(inputs);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let address = address.trim_end().strip_prefix("http://").unwrap();
        let (host, token) = address.split_once("/#token=").unwrap();
        Self { process, host: host.into(), token: token.into() }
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

    fn connect(&self) -> WebSocket<TcpStream> {
        let url = format!("ws://{}{}", self.host, self.engine_path());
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
    let game = json!({ "moves": ["f5", "d6", "c3", "d3", "c4", "f4"] });
    send(&mut socket, json!({ "id": 1, "job": "review", "game": game, "level": 6 }));
    let mut pongs = 0;
    loop {
        socket.send(Message::Ping(vec![7; 100].into())).unwrap();
        match socket.read().unwrap() {
            Message::Pong(_) => pongs += 1,
            reply => {
                let reply: Value = serde_json::from_slice(&reply.into_data()).unwrap();
                if reply.get("progress").is_none() {
                    return assert!(reply["result"].is_object() && pongs > 0);
                }
            }
        }
    }
}
