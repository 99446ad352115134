/// The program's arguments.
pub fn command_line() -> impl Iterator<Item = std::ffi::OsString> {
    std::env::args_os()
}
