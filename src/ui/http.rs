//! One HTTP request: for a file of the page, or for a WebSocket to the engine or the library.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::{net::TcpStream, time::Duration};

use anyhow::Result;
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::StatusCode;

use super::{Server, socket};
use crate::page::Page;

const MAX_HEAD_BYTES: u64 = 64 << 10;
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);

pub fn serve(mut stream: TcpStream, server: &Server) -> Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(HEAD_TIMEOUT))?;
    let Ok(Some((_, request))) = Request::try_parse(&read_head(&stream)?) else {
        return refuse(stream, StatusCode::BAD_REQUEST, "This server takes only GET requests.");
    };
    let values = |name| request.headers().get_all(name).iter().map(|it| it.to_str().unwrap_or(""));
    let guard = &server.guard;
    if values("host").count() != 1 || !values("host").all(|host| guard.is_own_host(host)) {
        return refuse(stream, StatusCode::FORBIDDEN, "The Host is not this server.");
    }
    if !values("origin").all(|origin| guard.is_own_origin(origin)) {
        return refuse(stream, StatusCode::FORBIDDEN, "The Origin is not this server.");
    }

    let path = request.uri().path();
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    if let Some(file) = Page::iter().find(|it| it == name).and_then(|it| Page::get(&it)) {
        return respond(stream, StatusCode::OK, media_type(name), &file.data);
    }
    let token = request.uri().query().and_then(|query| query.strip_prefix("token="));
    if !token.is_some_and(|token| guard.is_token(token)) {
        return refuse(stream, StatusCode::FORBIDDEN, "The token is missing or wrong.");
    }
    match create_response(&request) {
        Ok(response) if path == "/engine" || path == "/library" => {
            write_response(&mut stream, &response)?;
            stream.set_read_timeout(None)?;
            if path == "/engine" {
                socket::serve(stream, server)
            } else {
                server.library.serve(stream)
            }
        }
        _ => refuse(stream, StatusCode::NOT_FOUND, "There is no such page."),
    }
}

/// Reads up to the first empty line. A WebSocket's client sends no more until it has a response.
fn read_head(stream: &TcpStream) -> io::Result<Vec<u8>> {
    let (mut reader, mut head) = (BufReader::new(stream.take(MAX_HEAD_BYTES)), Vec::new());
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    Ok(head)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    }
}

fn refuse(stream: TcpStream, status: StatusCode, reason: &str) -> Result<()> {
    respond(stream, status, "text/plain", reason.as_bytes())
}

fn respond(mut stream: TcpStream, status: StatusCode, media_type: &str, body: &[u8]) -> Result<()> {
    let head = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: {media_type}; charset=utf-8\r\n\
         Content-Length: {}\r\n\
         Content-Security-Policy: frame-ancestors 'none'\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Cache-Control: no-cache\r\n\
         Connection: close\r\n\r\n",
        body.len()
    );
    Ok(stream.write_all(&[head.as_bytes(), body].concat())?)
}
