//! Ending an engine together with everything that it has started.

#[cfg(unix)]
pub use unix::Group;
#[cfg(windows)]
pub use windows::Group;

#[cfg(unix)]
mod unix {
    use std::{
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    /// Waits for the end of its input, then kills its own process group. It also kills the
    /// engine's, because wrappers such as `timeout` move to a group of their own.
    const WARDEN: &str = r#"trap '' HUP INT TERM; read engine; read _
        [ -n "$engine" ] && kill -s KILL -- "-$engine"; kill -s KILL 0"#;

    /// A process group, led by a warden that holds a pipe from the runner. The system closes that
    /// pipe however the runner ends, so not even SIGKILL leaves an engine behind. Being in another
    /// group also shields the engine from the terminal's Ctrl-C, which would look like a crash.
    pub struct Group {
        warden: Option<Child>,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let warden = Command::new("/bin/sh")
                .args(["-c", WARDEN])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()?;
            command.process_group(warden.id().cast_signed());
            let mut group = Self { warden: Some(warden) };
            let child = command.spawn()?;
            if let Some(pipe) = group.warden.as_mut().and_then(|warden| warden.stdin.as_mut()) {
                pipe.write_all(format!("{}\n", child.id()).as_bytes())?;
            }
            Ok((child, group))
        }

        /// Kills the group, and says whether that was still to do.
        pub fn kill(&mut self) -> bool {
            // Waiting for a child first closes its input.
            self.warden.take().map(|mut warden| warden.wait()).is_some()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            self.kill();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::{
        io,
        os::windows::{
            io::{AsRawHandle, RawHandle},
            process::CommandExt,
        },
        process::{Child, Command},
    };

    use win32job::{ExtendedLimitInfo, Job};

    /// Shields the engine from the console's Ctrl-C, which would look like a crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    /// Keeps the engine from starting processes of its own before it is in the job.
    const CREATE_SUSPENDED: u32 = 0x4;

    #[allow(unsafe_code)]
    #[link(name = "ntdll")]
    unsafe extern "system" {
        /// `std` keeps the handle of a child's thread to itself, so `ResumeThread` cannot serve.
        fn NtResumeProcess(process: RawHandle) -> i32;
    }

    /// A job object. The system kills its processes when it is closed, however the runner ends.
    pub struct Group {
        job: Option<Job>,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let mut child =
                command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn()?;
            let assigned = job.assign_process(child.as_raw_handle() as isize);
            if let Err(error) = assigned.map_err(io::Error::from).and_then(|()| resume(&child)) {
                child.kill()?;
                return Err(error);
            }
            Ok((child, Self { job: Some(job) }))
        }

        /// Kills the group, and says whether that was still to do.
        pub fn kill(&mut self) -> bool {
            self.job.take().is_some()
        }
    }

    #[allow(unsafe_code)]
    fn resume(child: &Child) -> io::Result<()> {
        // SAFETY: the call takes only a process's handle, which `child` keeps open.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it cannot be resumed (status {status:#x})"))),
        }
    }
}
