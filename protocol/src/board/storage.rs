//! The messages by which a page keeps its library in the folder of `outflank ui`. On the static
//! site, `web/page/library/browser-store.js` does the same with IndexedDB.
//!
//! A store holds texts and knows nothing of their contents. It writes only by compare-and-swap, so
//! a page that is out of date learns of the newer text, merges it, and tries again.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A part of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Shelf {
    /// Games and analyses, as SGF.
    Entries,
    /// Deleted entries.
    Bin,
    /// All else, as JSON: drills, progress, reviews and clocks.
    Documents,
}

/// Identifies an item on a shelf. It is a number, written as 16 hexadecimal digits, so that no
/// text from a page can become a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct ItemId(pub u64);

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<ItemId> for String {
    fn from(id: ItemId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for ItemId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let id = u64::from_str_radix(&text, 16).ok().map(Self);
        id.filter(|id| id.to_string() == text).ok_or("an id is 16 hexadecimal digits")
    }
}

/// What a page can ask of the store. The replies come in the order of the requests.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum StoreRequest {
    /// Where the library is.
    Location,
    /// All that is on a shelf.
    List {
        /// The shelf to list.
        shelf: Shelf,
    },
    /// Replaces an item's text, but only if it is the one expected.
    Swap(Swap),
}

/// A conditional write. No text stands for an item that does not exist.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Swap {
    /// The item's shelf.
    pub shelf: Shelf,
    /// The item.
    pub id: ItemId,
    /// The text that the page last saw.
    pub expected: Option<String>,
    /// The text that should replace it.
    pub text: Option<String>,
}

/// The reply to the [`StoreRequest`] of the same name.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", content = "result", rename_all = "camelCase")]
pub enum StoreReply {
    /// The folder's path.
    Location(String),
    /// The items, in no order.
    List(Vec<StoredItem>),
    /// The item's text afterwards, whether or not it was replaced.
    Swap(Option<String>),
    /// Why the request failed.
    Error(String),
}

/// An item in a list.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredItem {
    /// The item.
    pub id: ItemId,
    /// Empty if the file cannot be read.
    pub text: String,
    /// When it was last written, in milliseconds since 1970.
    pub changed: u64,
}
