//! Journals: files of JSON lines that only grow. Each has a format version and a header, and then
//! an entry a line. A line counts only once its line end is written, so a kill at any moment does
//! no harm.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{atomic, error::Error, shard::Shard};

const FORMAT: u32 = 1;
const EXTENSION: &str = ".jsonl";
/// What every journal begins with.
const SIGNATURE: &[u8] = b"{\"format\":";
/// Far above the longest real line, the header of a match of a thousand engines.
const LONGEST_LINE: u64 = 1 << 24;
/// Entries that come faster than this are not each forced to the disk.
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// How values are laid out in lines. Both ways are released formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// The version has the first line, and every other line is `[CRC-32,value]`.
    Checksummed,
    /// Each line is a bare value, and the version is a field of the header. Matches use this.
    Plain,
}

#[derive(Serialize, Deserialize)]
struct Version {
    format: u32,
}

impl Framing {
    /// The version and the header.
    pub(crate) fn opening(self, header: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Versioned<H> {
            format: u32,
            #[serde(flatten)]
            header: H,
        }

        match self {
            Self::Checksummed => Self::Plain.line(&Version { format: FORMAT }) + &self.line(header),
            Self::Plain => self.line(&Versioned { format: FORMAT, header }),
        }
    }

    fn line(self, value: &impl Serialize) -> String {
        let json = to_json(value);
        match self {
            Self::Checksummed => format!("[{},{json}]\n", crc32fast::hash(json.as_bytes())),
            Self::Plain => json + "\n",
        }
    }

    /// The JSON in a line, unless its checksum is wrong.
    fn unframe(self, line: &[u8]) -> Option<&[u8]> {
        if self == Self::Plain {
            return Some(line);
        }
        let line = str::from_utf8(line).ok()?.trim_end();
        let (checksum, json) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
        (checksum.parse() == Ok(crc32fast::hash(json.as_bytes()))).then_some(json.as_bytes())
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

/// The path of a shard's journal, such as `dir/batch-0-of-4.jsonl` for the prefix `batch-`.
pub fn path(dir: &Path, prefix: &str, shard: Shard) -> PathBuf {
    dir.join(format!("{prefix}{}-of-{}{EXTENSION}", shard.index(), shard.count()))
}

/// The journals in `dir` whose names begin with `prefix`, in order of name.
pub fn list(dir: &Path, prefix: &str) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir).map_err(Error::io(dir))? {
        let name = entry.map_err(Error::io(dir))?.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(prefix) && name.ends_with(EXTENSION)) {
            paths.push(dir.join(name));
        }
    }
    paths.sort();
    Ok(paths)
}

/// Replaces a whole journal atomically.
pub fn write_whole(
    path: &Path,
    framing: Framing,
    header: &impl Serialize,
    entries: impl IntoIterator<Item: Serialize>,
) -> Result<(), Error> {
    let write = |out: &mut dyn Write| {
        out.write_all(framing.opening(header).as_bytes())?;
        entries.into_iter().try_for_each(|entry| out.write_all(framing.line(&entry).as_bytes()))
    };
    atomic::replace(path, write).map_err(Error::io(path))
}

/// Appends to a journal. Its owner holds a lock, so that there is only one.
#[derive(Debug)]
pub struct Writer {
    path: PathBuf,
    framing: Framing,
    file: File,
    /// The version and the header, until they are written.
    opening: Option<String>,
    synced: Instant,
}

impl Writer {
    /// Keeps the first `length` bytes of the file, which is a [`Reader::offset`], and so cuts off a
    /// half-written line. If that is 0, `header` is written with the first entry: a job that fails
    /// before its first result then leaves the folder free for another.
    pub fn resume(
        path: &Path,
        framing: Framing,
        length: u64,
        header: &impl Serialize,
    ) -> Result<Self, Error> {
        let open = || {
            // Windows cannot shorten a file that is opened in append mode.
            let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
            file.set_len(length)?;
            file.seek(SeekFrom::End(0)).map(|_| file)
        };
        let file = open().map_err(Error::io(path))?;
        let opening = (length == 0).then(|| framing.opening(header));
        Ok(Self { path: path.into(), framing, file, opening, synced: Instant::now() })
    }

    /// Whether the header is in the file.
    pub fn has_begun(&self) -> bool {
        self.opening.is_none()
    }

    /// Writes the header now, unless it is there.
    pub fn begin(&mut self) -> Result<(), Error> {
        self.opening.take().map_or(Ok(()), |opening| self.write(&opening))
    }

    /// Adds an entry.
    pub fn append(&mut self, entry: &impl Serialize) -> Result<(), Error> {
        self.begin()?;
        self.write(&self.framing.line(entry))?;
        if self.synced.elapsed() >= SYNC_EVERY {
            self.file.sync_data().map_err(Error::io(&self.path))?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    /// After a failed write, as on a full disk, the part that got through is taken back. It would
    /// damage the next line, which another thread may be about to write.
    fn write(&mut self, text: &str) -> Result<(), Error> {
        let start = self.file.stream_position().map_err(Error::io(&self.path))?;
        self.file.write_all(text.as_bytes()).map_err(|cause| {
            let _ = self.file.set_len(start).and_then(|()| self.file.seek(SeekFrom::Start(start)));
            Error::Io(self.path.clone(), cause)
        })
    }
}

/// Reads a journal, which may still be growing.
#[derive(Debug)]
pub struct Reader {
    path: PathBuf,
    framing: Framing,
    file: Option<BufReader<File>>,
    line: Vec<u8>,
    /// Where the next line begins.
    offset: u64,
    /// The number of the last line that was read, unless reading began in mid-file.
    line_number: Option<u64>,
}

impl Reader {
    /// Opens a journal and reads its header. There is none if the file is missing, or if its
    /// writer has not got that far.
    pub fn open<H: DeserializeOwned>(
        path: &Path,
        framing: Framing,
    ) -> Result<Option<(Self, H)>, Error> {
        if !path.try_exists().map_err(Error::io(path))? {
            return Ok(None);
        }
        let mut reader = Self { line_number: Some(0), ..Self::at(path, framing, 0) };
        if !reader.read_line()? {
            // A power cut can leave zeros in place of what was written.
            let mut pairs = reader.line.iter().zip(SIGNATURE);
            let is_ours = pairs.all(|(found, expected)| found == expected || *found == 0);
            return if is_ours { Ok(None) } else { Err(reader.damage("it is not a journal")) };
        }
        let Version { format } = reader.parse(Framing::Plain)?;
        if format != FORMAT {
            let why = format!("it has format {format}, but this version reads format {FORMAT}");
            return Err(Error::refused(path, why));
        }
        let header = match framing {
            Framing::Checksummed => reader.read()?,
            Framing::Plain => Some(reader.parse(framing)?),
        };
        Ok(header.map(|header| (reader, header)))
    }

    /// Reads on from an earlier [`Reader::offset`].
    pub fn at(path: &Path, framing: Framing, offset: u64) -> Self {
        Self { path: path.into(), framing, file: None, line: Vec::new(), offset, line_number: None }
    }

    /// The length of the whole lines that have been read.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Closes the file until the next read, since a process may have only so many open.
    pub fn close(&mut self) {
        self.file = None;
    }

    /// The next entry, if a whole one is there.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        self.read_line()?.then(|| self.parse(self.framing)).transpose()
    }

    /// An error about the line that was read last.
    pub fn damage(&self, why: impl Display) -> Error {
        let place = match self.line_number {
            Some(number) => format!("line {}", number.max(1)),
            None => format!("the line before byte {}", self.offset),
        };
        Error::refused(&self.path, format!("{place} is damaged ({why})"))
    }

    fn parse<T: DeserializeOwned>(&self, framing: Framing) -> Result<T, Error> {
        let json = framing.unframe(&self.line).ok_or_else(|| self.damage("a wrong checksum"))?;
        serde_json::from_slice(json).map_err(|why| self.damage(why))
    }

    /// Returns false if the file ends before the line does.
    fn read_line(&mut self) -> Result<bool, Error> {
        self.line.clear();
        let mut file = self.take_file().map_err(Error::io(&self.path))?;
        let read = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        let length = read.map_err(Error::io(&self.path))? as u64;
        if length < LONGEST_LINE && !self.line.ends_with(b"\n") {
            return Ok(false);
        }
        self.file = Some(file);
        self.offset += length;
        self.line_number = self.line_number.map(|number| number + 1);
        Ok(true)
    }

    fn take_file(&mut self) -> io::Result<BufReader<File>> {
        if let Some(file) = self.file.take() {
            return Ok(file);
        }
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        Ok(BufReader::new(file))
    }
}
