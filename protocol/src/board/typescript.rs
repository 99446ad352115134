//! Generates `web/types/messages.d.ts`, so that the page is checked against the Rust types.

use std::{collections::BTreeMap, env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::job::{JobProgress, JobResult, Task};
use super::request::{Answer, Query};
use super::storage::{StoreReply, StoreRequest};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/types/messages.d.ts");
const UPDATE: &str = "UPDATE_TYPES=1 cargo test -p outflank-protocol --lib";

/// The declarations of the types visited and of all that they mention, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Built-in types have no declaration, and so no path.
        if T::output_path().is_none() {
            return;
        }
        let text = T::docs().unwrap_or_default() + &T::decl(&self.config);
        match self.by_name.insert(T::ident(&self.config), text.clone()) {
            None => T::visit_dependencies(self),
            Some(earlier) => assert_eq!(earlier, text, "two types have one name"),
        }
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Query>();
    declarations.visit::<Answer>();
    declarations.visit::<StoreRequest>();
    declarations.visit::<StoreReply>();
    declarations.visit::<Task>();
    declarations.visit::<JobProgress>();
    declarations.visit::<JobResult>();

    let mut text = format!("// Generated from protocol/src/board. To update: {UPDATE}\n");
    for declaration in declarations.by_name.values() {
        // With a line for each variant, a change to one of them is easy to see and to merge.
        let declaration = declaration.replace("} | {", "}\n| {");
        text.push('\n');
        text.extend(declaration.lines().flat_map(|line| [line.trim_end(), "\n"]));
    }
    text
}

#[test]
fn the_types_of_the_page_are_up_to_date() {
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(FILE, generate()).unwrap();
    }
    let stored = fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(stored == generate(), "web/types/messages.d.ts is stale. Run: {UPDATE}");
}
