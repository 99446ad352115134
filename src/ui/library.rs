//! The library as a folder: an SGF file for each entry, and all else in the hidden `.outflank`.

use std::collections::HashMap;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::path::{self, Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;
use outflank_protocol::board::{
    ItemId, MAX_MESSAGE_BYTES, MAX_TREE_BYTES, Shelf, StoreReply, StoreRequest, StoredItem, Swap,
};
use outflank_store::{Digest, Lock, replace};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

/// The version of the folder's layout.
const VERSION: &str = "1";
/// Commands that read a folder of games skip hidden folders, and so skip the bin.
const HIDDEN: &str = ".outflank";

/// A library's folder. It is made at the first write.
pub struct Library {
    root: PathBuf,
}

impl Library {
    /// The library at `path`, or else in the user's data folder.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let root = match path {
            Some(path) => path::absolute(path)?,
            None => etcetera::choose_base_strategy()
                .context("there is no data folder for the library, so name one with --library")?
                .data_dir()
                .join("outflank/library"),
        };
        ensure!(!root.is_file(), "{}: a library is a folder, and this is a file", root.display());
        let library = Self { root };
        match fs::read_to_string(library.version_file()) {
            Ok(version) if version.trim() != VERSION => {
                bail!("{}: this library needs a later Outflank", library.root.display())
            }
            _ => Ok(library),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Answers one page. It has a connection of its own, so that a slow disk delays no search.
    pub fn serve(&self, stream: TcpStream) -> Result<()> {
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let mut socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
        // If the folder cannot be read, the first request says so.
        let mut entries = self.files(Shelf::Entries).unwrap_or_default();
        while let Ok(message) = socket.read() {
            let Message::Text(request) = message else { continue };
            let reply = self.answer(&request, &mut entries);
            let reply = reply.unwrap_or_else(|error| StoreReply::Error(format!("{error:#}")));
            socket.send(Message::text(serde_json::to_string(&reply)?))?;
        }
        Ok(())
    }

    /// `entries` finds the files that the user has put in the folder under names of their own.
    fn answer(&self, request: &str, entries: &mut HashMap<ItemId, PathBuf>) -> Result<StoreReply> {
        Ok(match serde_json::from_str(request).context("the request is malformed")? {
            StoreRequest::Location => StoreReply::Location(self.root.display().to_string()),
            StoreRequest::List { shelf } => {
                let files = self.files(shelf).with_context(|| self.root.display().to_string())?;
                let items = files.iter().filter_map(|(&id, path)| listed(id, path)).collect();
                if shelf == Shelf::Entries {
                    *entries = files;
                }
                StoreReply::List(items)
            }
            StoreRequest::Swap(swap) => {
                let (folder, extension) = self.place_of(swap.shelf);
                let known = entries.get(&swap.id).filter(|_| swap.shelf == Shelf::Entries);
                let path =
                    known.cloned().unwrap_or(folder.join(format!("{}.{extension}", swap.id)));
                StoreReply::Swap(
                    self.swap(&path, swap).with_context(|| path.display().to_string())?,
                )
            }
        })
    }

    fn version_file(&self) -> PathBuf {
        self.root.join(HIDDEN).join("version")
    }

    /// A shelf's folder, and the extension of its files.
    fn place_of(&self, shelf: Shelf) -> (PathBuf, &'static str) {
        match shelf {
            Shelf::Entries => (self.root.clone(), "sgf"),
            Shelf::Bin => (self.root.join(HIDDEN).join("bin"), "sgf"),
            Shelf::Documents => (self.root.join(HIDDEN).join("documents"), "json"),
        }
    }

    /// The files of a shelf. One whose name is no id has the hash of its name for an id.
    fn files(&self, shelf: Shelf) -> io::Result<HashMap<ItemId, PathBuf>> {
        let (folder, extension) = self.place_of(shelf);
        let identified = |file: DirEntry| {
            let path = file.path();
            let stem = path.file_stem()?.to_string_lossy().into_owned();
            let is_item = path.extension()?.eq_ignore_ascii_case(extension)
                && !stem.starts_with('.')
                && file.file_type().ok()?.is_file();
            let hashed = |_| ItemId(Digest::of(file.file_name().as_encoded_bytes()).value());
            is_item.then(|| (ItemId::try_from(stem).unwrap_or_else(hashed), path))
        };
        match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(HashMap::new()),
            files => Ok(files?.flatten().filter_map(identified).collect()),
        }
    }

    fn swap(&self, path: &Path, Swap { expected, text, .. }: Swap) -> Result<Option<String>> {
        if text == expected {
            return read(path);
        }
        ensure!(text.as_ref().is_none_or(|it| it.len() <= MAX_TREE_BYTES), too_large());
        // This keeps out other pages and other processes between the read and the write.
        let _lock = Lock::acquire(&self.root.join(HIDDEN).join("lock"))?;
        let found = read(path)?;
        if found != expected {
            return Ok(found);
        }
        if !self.version_file().exists() {
            replace(&self.version_file(), |file| writeln!(file, "{VERSION}"))?;
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match &text {
            Some(text) => replace(path, |file| file.write_all(text.as_bytes()))?,
            None => fs::remove_file(path)?,
        }
        Ok(text)
    }
}

/// A file's text, if it exists. A symbolic link is refused, since it may lead out of the folder.
fn read(path: &Path) -> Result<Option<String>> {
    let metadata = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => metadata?,
    };
    ensure!(metadata.is_file(), "it is not an ordinary file");
    ensure!(metadata.len() <= MAX_TREE_BYTES as u64, too_large());
    Ok(Some(fs::read_to_string(path)?))
}

fn too_large() -> String {
    format!("it is over the limit of {} MiB", MAX_TREE_BYTES >> 20)
}

fn listed(id: ItemId, path: &Path) -> Option<StoredItem> {
    let changed = fs::metadata(path).ok()?.modified().ok()?.duration_since(UNIX_EPOCH);
    let text = read(path).ok().flatten().unwrap_or_default();
    Some(StoredItem { id, text, changed: changed.unwrap_or_default().as_millis() as u64 })
}
