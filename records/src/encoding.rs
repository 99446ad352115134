//! Turns bytes into text.

use std::{fmt, io::Read, str::FromStr};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Error, excerpt};

/// The encoding of a text file, by any label that web browsers know: `latin1`, `shift_jis`, `gbk`.
/// The default is UTF-8. A byte-order mark overrules it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// The input as UTF-8. By default the bytes pass unchecked, since SGF may name its own
    /// encoding.
    pub(crate) fn decoder<R: Read>(self, input: R) -> DecodeReaderBytes<R, Vec<u8>> {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(self.0).bom_override(true).utf8_passthru(true).build(input)
    }

    /// Whether a line that [`Self::decoder`] gave came from bytes that fit the encoding.
    pub(crate) fn fits(self, line: &[u8]) -> bool {
        str::from_utf8(line).is_ok_and(|text| self.0.is_none() || !text.contains('\u{fffd}'))
    }

    pub(crate) fn is_utf16(self) -> bool {
        self.0.is_some_and(|encoding| !encoding.is_ascii_compatible())
    }

    pub(crate) fn mismatch(self) -> Error {
        Error::Encoding(self.to_string())
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        // Python spells `latin-1`, `euc_jp` and `shift-jis`, and Windows `cp932`.
        let label = label.to_lowercase().replace("cp932", "ms932").replace("cp936", "gbk");
        let spellings = [label.clone(), label.replace('_', "-"), label.replace(['-', '_'], "")];
        let find =
            |label: &String| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        spellings.iter().find_map(find).map(|encoding| Self(Some(encoding))).ok_or_else(|| {
            let examples = "latin1, windows-1251, shift_jis, gbk, euc-kr or utf-16le";
            Error::malformed(format!("{:?} is not an encoding such as {examples}", excerpt(&label)))
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.unwrap_or(encoding_rs::UTF_8).name())
    }
}
