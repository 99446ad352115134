use std::time::Duration;

/// The user and system time of a process and all its descendants, living or waited for: an
/// engine is often started through a script.
#[cfg(target_os = "linux")]
pub fn tree_time(id: u32) -> Option<Duration> {
    let process = procfs::process::Process::new(id.try_into().ok()?).ok()?;
    let stat = process.stat().ok()?;
    let ticks = stat.utime + stat.stime + u64::try_from(stat.cutime + stat.cstime).ok()?;
    let own = Duration::from_secs_f64(ticks as f64 / procfs::ticks_per_second() as f64);
    let children = process.tasks().ok()?.flatten().flat_map(|task| task.children()).flatten();
    Some(own + children.filter_map(tree_time).sum())
}

#[cfg(not(target_os = "linux"))]
pub fn tree_time(_id: u32) -> Option<Duration> {
    None
}
