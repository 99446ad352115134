//! Files that only grow. The first line gives the format, the second is a header, and each line
//! after the first is `[checksum,value]` in JSON. A line counts only once its line end is written,
//! so a kill at any moment does no harm.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Error;

const FORMAT: u32 = 1;
/// Far above an answer with a line for every move.
const LONGEST_LINE: u64 = 1 << 20;
/// Lines that come faster than this are not each forced to the disk.
const SYNC_EVERY: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Version {
    format: u32,
}

/// The first two lines of a file.
pub fn opening(header: &impl Serialize) -> String {
    format!("{}\n{}", to_json(&Version { format: FORMAT }), line(header))
}

pub fn line(value: &impl Serialize) -> String {
    let json = to_json(value);
    format!("[{},{json}]\n", crc32fast::hash(json.as_bytes()))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

/// The journals in `dir` whose names begin with `prefix`, in order of name.
pub fn list(dir: &Path, prefix: &str) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir).map_err(Error::io(dir))? {
        let name = entry.map_err(Error::io(dir))?.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(prefix) && name.ends_with(".jsonl")) {
            paths.push(dir.join(name));
        }
    }
    paths.sort();
    Ok(paths)
}

/// Takes the lock that stands for `path`. The system lets go of it even after a kill. It is a
/// file of its own because on Windows a locked file cannot be read.
pub fn claim(path: &Path) -> Result<File, Error> {
    let dir = path.parent().unwrap_or(path);
    fs::create_dir_all(dir).map_err(Error::io(dir))?;
    let lock_path = path.with_extension("lock");
    let lock = File::create(&lock_path).map_err(Error::io(&lock_path))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            return Err(Error::refused(path, "another process is working on it"));
        }
        // Some cluster file systems have no locks.
        Err(TryLockError::Error(why)) => log::warn!("{}: no lock: {why}", path.display()),
        Ok(()) => {}
    }
    Ok(lock)
}

pub struct Writer {
    path: PathBuf,
    file: File,
    synced: Instant,
}

impl Writer {
    /// Keeps the first `length` bytes of the file, or begins it with `header` if that is 0.
    pub fn resume(path: &Path, length: u64, header: &impl Serialize) -> Result<Self, Error> {
        let open = || {
            let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
            file.set_len(length)?;
            file.seek(SeekFrom::End(0))?;
            if length == 0 {
                file.write_all(opening(header).as_bytes())?;
            }
            Ok(file)
        };
        let file = open().map_err(Error::io(path))?;
        Ok(Self { path: path.into(), file, synced: Instant::now() })
    }

    pub fn append(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.file.write_all(line(value).as_bytes()).map_err(Error::io(&self.path))?;
        if self.synced.elapsed() >= SYNC_EVERY {
            self.file.sync_data().map_err(Error::io(&self.path))?;
            self.synced = Instant::now();
        }
        Ok(())
    }
}

pub struct Reader {
    path: PathBuf,
    file: Option<BufReader<File>>,
    /// Where the next line begins.
    offset: u64,
    lines_read: u64,
}

impl Reader {
    /// Opens a file and reads its header, unless its writer has not got that far.
    pub fn open<H: DeserializeOwned>(path: &Path) -> Result<Option<(Self, H)>, Error> {
        if !path.try_exists().map_err(Error::io(path))? {
            return Ok(None);
        }
        let mut reader = Self { path: path.into(), file: None, offset: 0, lines_read: 0 };
        let Some(line) = reader.next_line()? else { return Ok(None) };
        let Version { format } = serde_json::from_slice(&line).map_err(|_| reader.damage())?;
        if format != FORMAT {
            let why = format!("it has format {format}, but this version reads format {FORMAT}");
            return Err(Error::refused(path, why));
        }
        Ok(reader.next()?.map(|header| (reader, header)))
    }

    /// The length of what has been read.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Closes the file until the next read, since a process may open only so many.
    pub fn rest(&mut self) {
        self.file = None;
    }

    pub fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        self.next_line()?.map(|line| parse(&line).ok_or_else(|| self.damage())).transpose()
    }

    fn next_line(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let mut line = Vec::new();
        let mut read = || {
            let mut file = self.file.take().map_or_else(|| self.reopen(), Ok)?;
            let length = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            Ok((file, length as u64))
        };
        let (file, length) = read().map_err(Error::io(&self.path))?;
        if length < LONGEST_LINE && !line.ends_with(b"\n") {
            return Ok(None);
        }
        self.file = Some(file);
        self.offset += length;
        self.lines_read += 1;
        Ok(Some(line))
    }

    fn reopen(&self) -> std::io::Result<BufReader<File>> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        Ok(BufReader::new(file))
    }

    fn damage(&self) -> Error {
        Error::refused(&self.path, format!("line {} is damaged", self.lines_read))
    }
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let line = str::from_utf8(line).ok()?.trim_end();
    let (checksum, json) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
    let is_sound = checksum.parse() == Ok(crc32fast::hash(json.as_bytes()));
    serde_json::from_str(json).ok().filter(|_| is_sound)
}
