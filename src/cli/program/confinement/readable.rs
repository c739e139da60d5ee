//! The files outside its own folder that a program may read.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::program::Commands;
use crate::program::language::usual_tools;

const SYSTEM: [&str; 9] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/proc", "/sys"];
/// Folders in a home that hold its owner's data and keys beside `bin`.
const MIXED_PREFIXES: [&str; 2] = [".local", ".cargo"];

/// The system's programs and libraries, and the settings that every user may read.
pub fn system(private: &[PathBuf]) -> Vec<PathBuf> {
    let mut hidden = private.to_vec();
    find_secrets(Path::new("/etc"), &mut hidden);
    SYSTEM.iter().chain(&["/etc"]).flat_map(|root| without(Path::new(root), &hidden)).collect()
}

/// The installations of the usual tools and of those in the commands, and the commands' own paths.
pub fn named_by(commands: &Commands, private: &[PathBuf]) -> Vec<PathBuf> {
    let words = commands.inner_words();
    let mut paths = Vec::new();
    for word in &words {
        // A path may be part of a word, as in `-I/course` or `CLASSPATH=/course/a.jar:.`.
        for part in word.split(['=', ':']).chain([word.as_str()]) {
            let part = if part.starts_with('-') { part.get(2..).unwrap_or_default() } else { part };
            paths.extend(Some(PathBuf::from(part)).filter(|it| it.is_absolute()));
        }
    }
    let mut roots = Vec::from_iter(rustup_home());
    for name in words.iter().map(String::as_str).chain(usual_tools()) {
        let Some(tool) = on_path(Path::new(name)) else { continue };
        // A virtual environment's interpreter is a link into another installation.
        for tool in fs::canonicalize(&tool).into_iter().chain([tool]) {
            roots.extend(installation(&tool));
        }
    }
    let (files, folders): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_file());
    roots.extend(folders.into_iter().filter(|folder| folder.parent().is_some()));
    roots.sort();
    roots.dedup();
    roots.iter().flat_map(|root| without(root, private)).chain(files).collect()
}

/// The executable file that a command of this name starts.
pub fn on_path(name: &Path) -> Option<PathBuf> {
    let is_executable = |path: &PathBuf| {
        fs::metadata(path).is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
    };
    let folders = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    let folders = env::split_paths(&folders).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join(name)).find(is_executable)
}

/// Where Rust's toolchains are. Its tools look for them in the home, which a program does not get.
pub fn rustup_home() -> Option<PathBuf> {
    let stated = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    stated.or_else(|| Some(env::home_dir()?.join(".rustup"))).filter(|home| home.is_dir())
}

/// What a tool needs to run: the folder above its `bin`, unless that holds the user's own files.
fn installation(tool: &Path) -> Vec<PathBuf> {
    let bin = tool.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
    let Some((bin, prefix)) = bin.zip(bin.and_then(Path::parent)) else { return vec![tool.into()] };
    let mut users = [env::home_dir(), env::current_dir().ok()].into_iter().flatten();
    if users.any(|folder| folder.starts_with(prefix))
        || MIXED_PREFIXES.iter().any(|name| prefix.ends_with(name))
    {
        return vec![bin.into(), prefix.join("lib")];
    }
    vec![prefix.into()]
}

/// Files and folders that together hold all of `root` but the hidden paths.
fn without(root: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let Ok(root) = fs::canonicalize(root) else { return Vec::new() };
    if hidden.contains(&root) {
        Vec::new()
    } else if hidden.iter().any(|path| path.starts_with(&root)) {
        children(&root).flat_map(|(child, _)| without(&child, hidden)).collect()
    } else {
        vec![root]
    }
}

/// Adds what not every user may read, such as `/etc/shadow`. The teacher may be root.
fn find_secrets(folder: &Path, secrets: &mut Vec<PathBuf>) {
    for (child, about) in children(folder) {
        if about.permissions().mode() & 0o004 == 0 {
            secrets.push(child);
        } else if about.is_dir() {
            find_secrets(&child, secrets);
        }
    }
}

/// What a folder holds, without the links: they could lead anywhere.
fn children(folder: &Path) -> impl Iterator<Item = (PathBuf, fs::Metadata)> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let described = entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)));
    described.filter(|(_, about)| !about.is_symlink())
}
