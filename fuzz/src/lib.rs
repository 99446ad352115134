//! Joins the targets to libFuzzer. `tests/fuzz.rs` in the main workspace runs the same targets.

pub mod targets;

use std::{env, fs, path::Path};

/// Makes a program that fuzzes one of the [`targets`].
#[macro_export]
macro_rules! fuzz {
    ($target:ident) => {
        use $crate::targets::$target;
        libfuzzer_sys::fuzz_target!(init: $crate::write_seeds(&$target), |data: &[u8]| {
            ($target.run)(data);
        });
    };
}

/// Puts a target's sound inputs into the folder that `OUTFLANK_FUZZ_SEEDS` names, if it is set.
pub fn write_seeds(target: &targets::Target) {
    let Some(folder) = env::var_os("OUTFLANK_FUZZ_SEEDS") else { return };
    for (number, seed) in (target.seeds)().iter().enumerate() {
        let path = Path::new(&folder).join(format!("seed-{number}"));
        fs::write(path, seed).expect("the folder for seeds can be written");
    }
}
