//! Telling a double click on the program from a command typed in a console.

/// Whether Windows started the program in a console of its own, as Explorer does. A shell would
/// share the console, and a GUI would give its engine a pipe.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn has_started_us() -> bool {
    use std::io::{self, IsTerminal};

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    }

    let mut id = 0;
    // SAFETY: the call writes at most `room` ids, and `id` has room for one.
    let processes = unsafe { GetConsoleProcessList(&mut id, 1) };
    processes == 1 && io::stdin().is_terminal()
}

/// Other systems open a program through a shell, which looks like a typed command.
#[cfg(not(windows))]
pub fn has_started_us() -> bool {
    false
}
