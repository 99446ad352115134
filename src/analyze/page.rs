//! Reviews as one page that needs no other file. It is made of the study board's own modules.

use std::collections::BTreeMap;

use data_encoding::BASE64;
use outflank_protocol::board::reviewed_game;
use outflank_study::Review;
use serde_json::json;

use crate::page::Page;

const STYLES: [&str; 6] =
    ["base.css", "board.css", "layout.css", "lists.css", "navigation.css", "panels.css"];
/// How one of the page's modules imports another.
const IMPORT: &str = r#" from "./"#;

pub fn render(reviews: &[Review]) -> serde_json::Result<String> {
    let games = serde_json::to_string(&reviews.iter().map(reviewed_game).collect::<Vec<_>>())?;
    let mut modules = BTreeMap::new();
    add_module("report.js", &mut modules);
    Ok(format!(
        include_str!("page.html"),
        icon = BASE64.encode(text_of("icon.svg").as_bytes()),
        style = STYLES.map(text_of).concat(),
        modules = json!({ "imports": modules }),
        // With no `<` left, no name can end its element. The script shows names only as text.
        games = games.replace('<', "\\u003c"),
    ))
}

/// Whether a file that begins with `head` is such a page, from this release or an earlier one.
pub fn is_ours(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains("<title>Outflank")
}

/// Adds a module, and all that it imports, to an import map of `data:` URLs. Such a module has no
/// folder, so its relative imports become names in the map.
fn add_module(name: &str, modules: &mut BTreeMap<String, String>) {
    let source = text_of(name);
    let encoded = BASE64.encode(source.replace(IMPORT, r#" from "page/"#).as_bytes());
    let url = format!("data:text/javascript;base64,{encoded}");
    if modules.insert(format!("page/{name}"), url).is_none() {
        for (imported, _) in source.split(IMPORT).skip(1).filter_map(|rest| rest.split_once('"')) {
            add_module(imported, modules);
        }
    }
}

fn text_of(name: &str) -> String {
    let file = Page::get(name).expect("the page's files are built in");
    String::from_utf8_lossy(&file.data).into_owned()
}
