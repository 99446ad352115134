//! The `outflank` program. The commands are in the library, which the Python package also runs.

fn main() -> std::process::ExitCode {
    outflank::main(std::env::args_os().collect())
}
