//! The limits on what a program and all its children use together.
//!
//! They are measured while it runs. The kernel's own limits count each process alone, or all of the
//! user's, and they would make a program fail as if by its own mistake.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const MAX_PROCESSES: u64 = 64;
const MAX_THREADS: u64 = 1024;
const MAX_MEMORY_MIB: u64 = 1024;
const MAX_DISK_MIB: u64 = 512;
/// What each file counts for at least, so that their number is limited too.
const FILE_COST: u64 = 16 << 10;

/// Fails with `QuotaExceeded` if the process group of `leader`, or its folder, is over a limit.
pub fn check(leader: u32, folder: &Path) -> io::Result<()> {
    let over = |cause: String| io::Error::new(ErrorKind::QuotaExceeded, cause);
    let at_most = |limit: u64, unit: &str, used: u64| match used <= limit {
        true => Ok(()),
        false => {
            Err(over(format!("the program used more than {limit} {unit}, which is the limit")))
        }
    };
    let processes = members(leader)?;
    at_most(MAX_PROCESSES, "processes", processes.len() as u64)?;
    let statuses = processes.iter().flat_map(|process| fs::read(process.join("status")));
    let statuses = Vec::from_iter(statuses.map(|it| String::from_utf8_lossy(&it).into_owned()));
    let total = |field: &str| -> u64 {
        let values =
            statuses.iter().flat_map(|it| it.lines().find_map(|it| it.strip_prefix(field)));
        values.flat_map(|value| value.trim_end_matches("kB").trim().parse::<u64>()).sum()
    };
    at_most(MAX_THREADS, "threads", total("Threads:"))?;
    let kibibytes = total("RssAnon:") + total("RssShmem:") + total("VmSwap:");
    at_most(MAX_MEMORY_MIB, "MiB of memory", kibibytes.div_ceil(1 << 10))?;
    let unmeasured = || over("the program made a folder whose size cannot be measured".into());
    let bytes = disk_use(folder, deleted_bytes(&processes)).ok_or_else(unmeasured)?;
    at_most(MAX_DISK_MIB, "MiB of disk space", bytes.div_ceil(1 << 20))
}

/// The folders in `/proc` of a group's processes, up to one more than is allowed.
fn members(leader: u32) -> io::Result<Vec<PathBuf>> {
    // In `stat`, the name is followed by the state, the parent and the group.
    let group = |entry: &fs::DirEntry| {
        entry.file_name().to_str()?.parse::<u32>().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(2)?.parse().ok()
    };
    let members = fs::read_dir("/proc")?.flatten().filter(|entry| group(entry) == Some(leader));
    Ok(members.map(|entry| entry.path()).take(MAX_PROCESSES as usize + 1).collect())
}

/// The size of the files that are open and have no name.
fn deleted_bytes(processes: &[PathBuf]) -> u64 {
    let open = processes.iter().flat_map(|process| fs::read_dir(process.join("fd"))).flatten();
    let files = open.flatten().flat_map(|entry| fs::metadata(entry.path()));
    let deleted = files.filter(|file| file.nlink() == 0).map(|file| (file.ino(), file.blocks()));
    BTreeSet::from_iter(deleted).iter().map(|(_, blocks)| blocks * 512).sum()
}

/// Adds what the folder holds to `bytes`, until that passes the limit.
fn disk_use(folder: &Path, mut bytes: u64) -> Option<u64> {
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            entries => entries.ok()?,
        };
        for entry in entries.flatten() {
            let about = match entry.metadata() {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                about => about.ok()?,
            };
            bytes += FILE_COST.max(about.blocks() * 512);
            if bytes > MAX_DISK_MIB << 20 {
                return Some(bytes);
            } else if about.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    Some(bytes)
}
