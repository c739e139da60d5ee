//! A student's program: its files, and a copy of them to run it in.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Component, Path};

use super::archive::total_size;
use super::file::{StudentFile, common_prefix};
use super::naming::is_from_platform;
use crate::check::{CommandError, Error};
use crate::program::{Commands, SourceFile, Workspace};

/// The most that one student's files may hold, to be copied.
const MAX_BYTES: u64 = 256 << 20;

/// The file to start, all of the student's files, and how to run them.
pub struct Program<'a> {
    pub main: &'a StudentFile,
    pub files: &'a [StudentFile],
    pub commands: &'a Commands,
}

impl Program<'_> {
    /// Copies the files into an empty workspace, and gives the path of `main` there.
    pub fn copy_to(&self, workspace: &dyn Workspace) -> Result<String, Error> {
        let files = self.files_by_priority();
        if total_size(files.iter().copied()) > MAX_BYTES {
            return Err(CommandError::TooLarge(MAX_BYTES).into());
        }
        let mut paths = Vec::from_iter(files.iter().map(|file| own_path(file)));
        let shared = common_prefix(paths.iter().map(|parts| &parts[..parts.len() - 1]));
        paths.iter_mut().for_each(|parts| drop(parts.drain(..shared)));
        if self.commands.has("{file}") {
            rename_for_shell(&mut paths);
        }
        let mut taken = BTreeSet::new();
        for (index, (file, parts)) in files.iter().zip(&paths).enumerate() {
            // A second upload, such as `hanoi-1.py`, is still imported and run by its first name.
            let first_name = inside_only(&file.name_before_renaming());
            let alias = [&parts[..parts.len() - 1], &[first_name]].concat();
            let alias = Some(alias).filter(|_| file.name_before_renaming() != file.original_name());
            for name in [parts].into_iter().chain(&alias).map(|parts| parts.join("/")) {
                if !taken.insert(name.clone()) {
                    continue;
                }
                let copied = file.contents.read(|it| Ok(workspace.add_file(&name, it)?));
                // The program may need the file, unless it is no file at all.
                if index == 0 || file.contents.size() > 0 {
                    copied?;
                }
            }
        }
        Ok(format!("./{}", paths[0].join("/")))
    }

    /// The source in `main`, and that in the other files that it could use.
    pub fn sources(&self) -> Result<(SourceFile, Vec<SourceFile>), Error> {
        let main = self.main;
        let read = |file: &StudentFile, name: &str| {
            file.contents.read(|it| Ok(SourceFile::read(name, it)?))
        };
        let (mut others, mut names) = (Vec::new(), BTreeSet::from([main.name_before_renaming()]));
        for file in self.files_by_priority().into_iter().take(SourceFile::MOST_BESIDE) {
            let name = file.name_before_renaming();
            if SourceFile::may_belong_to(&name, main.original_name()) && names.insert(name.clone())
            {
                others.push(read(file, &name)?);
            }
        }
        Ok((read(main, main.original_name())?, others))
    }

    /// `main`, and then the others from the latest upload on. Of two with one name, the first counts.
    fn files_by_priority(&self) -> Vec<&StudentFile> {
        let mut files = vec![self.main];
        if self.files.iter().any(|file| file.path == self.main.path) {
            files.extend(self.files.iter().filter(|file| file.path != self.main.path));
        }
        files[1..].sort_by_key(|&file| Reverse((file.attempt(), file.upload())));
        files
    }
}

/// The file's path from the student's own folder, under the name that they gave it.
fn own_path(file: &StudentFile) -> Vec<String> {
    let folders = file.folders();
    let inside = folders.iter().position(|part| is_from_platform(part)).map_or(0, |at| at + 1);
    // Java wants the class's name.
    let is_java = file.name().ends_with(".java");
    let name = if is_java { file.name_before_renaming() } else { file.original_name().into() };
    folders[inside..].iter().chain([&name]).map(|part| inside_only(part)).collect()
}

/// A part of a path, unless it could lead elsewhere, as `..` and `C:` do.
fn inside_only(part: &str) -> String {
    let is_a_name =
        matches!(Vec::from_iter(Path::new(part).components())[..], [Component::Normal(_)]);
    if is_a_name && !part.contains('\0') { part.into() } else { "_".into() }
}

/// Renames the first file and its folders, so that its path means nothing to a shell: the command
/// may well start one.
fn rename_for_shell(paths: &mut [Vec<String>]) {
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
    let main = paths[0].clone();
    for parts in paths {
        for (part, _) in parts.iter_mut().zip(&main).take_while(|(part, main)| part == main) {
            *part = part.replace(|c| !is_plain(c), "_");
        }
    }
}
