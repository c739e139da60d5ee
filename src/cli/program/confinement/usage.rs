//! The limits on what a program and all its children use together.
//!
//! They are measured while it runs. The kernel's own limits count each process alone, or all of the
//! user's, and they would make a program fail as if by its own mistake.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const MAX_MEMORY: u64 = 1 << 30;
const MAX_PROCESSES: usize = 64;
const MAX_THREADS: u64 = 1024;
const MAX_DISK: u64 = 512 << 20;
/// What each file counts for at least, so that their number is limited too.
const FILE_COST: u64 = 16 << 10;

/// Fails with `QuotaExceeded` if the process group of `leader`, or its folder, is over a limit.
pub fn check(leader: u32, folder: &Path) -> io::Result<()> {
    let over = |limit: String| {
        let cause = format!("the program used more than {limit}, which is the limit");
        Err(io::Error::new(ErrorKind::QuotaExceeded, cause))
    };
    let processes = members(leader)?;
    if processes.len() > MAX_PROCESSES {
        return over(format!("{MAX_PROCESSES} processes"));
    }
    let statuses = processes.iter().flat_map(|process| fs::read(process.join("status")));
    let statuses = Vec::from_iter(statuses.map(|it| String::from_utf8_lossy(&it).into_owned()));
    let total = |field: &str| -> u64 {
        let values =
            statuses.iter().flat_map(|it| it.lines().find_map(|it| it.strip_prefix(field)));
        values.flat_map(|value| value.trim_end_matches("kB").trim().parse::<u64>()).sum()
    };
    if total("Threads:") > MAX_THREADS {
        return over(format!("{MAX_THREADS} threads"));
    }
    if (total("RssAnon:") + total("RssShmem:") + total("VmSwap:")) << 10 > MAX_MEMORY {
        return over(format!("{} MiB of memory", MAX_MEMORY >> 20));
    }
    match disk_use(folder, deleted_bytes(&processes)) {
        Some(..=MAX_DISK) => Ok(()),
        Some(_) => over(format!("{} MiB of disk space", MAX_DISK >> 20)),
        None => {
            let cause = "the program made a folder whose size cannot be measured";
            Err(io::Error::new(ErrorKind::QuotaExceeded, cause))
        }
    }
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
    Ok(members.map(|entry| entry.path()).take(MAX_PROCESSES + 1).collect())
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
            if bytes > MAX_DISK {
                return Some(bytes);
            } else if about.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    Some(bytes)
}
