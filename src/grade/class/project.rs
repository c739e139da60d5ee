//! A student's program: its files, and a copy of them to run it in.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Component, Path};

use super::entry::{UploadEntry, shared_folders};
use super::naming::is_from_platform;
use crate::check::{CommandError, Error};
use crate::program::{Commands, SourceFile, Workspace};

/// The most that one student's files may hold, to be copied.
const MAX_BYTES: u64 = 256 << 20;

/// All of a student's files, and how to run them.
#[derive(Clone, Debug)]
pub struct Project {
    pub commands: Commands,
    pub files: Vec<UploadEntry>,
}

impl Project {
    /// Copies the files into an empty workspace, and gives the path of `main` there.
    pub fn copy(&self, main: &UploadEntry, workspace: &dyn Workspace) -> Result<String, Error> {
        let files = self.files_beside(main);
        if files.iter().map(|file| u128::from(file.contents.size())).sum::<u128>()
            > MAX_BYTES.into()
        {
            return Err(CommandError::TooLarge(MAX_BYTES).into());
        }
        let mut paths = own_paths(&files);
        if self.commands.has("{file}") {
            make_plain(&mut paths);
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
                let copied = file.contents.read(|mut it| Ok(workspace.add_file(&name, &mut it)?));
                // The program may need the file, unless it is no file at all.
                if index == 0 || file.contents.size() > 0 {
                    copied?;
                }
            }
        }
        Ok(format!("./{}", paths[0].join("/")))
    }

    /// The source in `main`, and that in the other files that it could use.
    pub fn sources(&self, main: &UploadEntry) -> Result<(SourceFile, Vec<SourceFile>), Error> {
        let read = |file: &UploadEntry, name: &str| {
            file.contents.read(|it| Ok(SourceFile::read(name, it)?))
        };
        let (mut others, mut names) = (Vec::new(), BTreeSet::from([main.name_before_renaming()]));
        for file in self.files_beside(main).into_iter().take(SourceFile::MOST_BESIDE) {
            let name = file.name_before_renaming();
            if SourceFile::may_belong_to(&name, main.original_name()) && names.insert(name.clone())
            {
                others.push(read(file, &name)?);
            }
        }
        Ok((read(main, main.original_name())?, others))
    }

    /// `main`, and then the others from the latest upload on. Of two with one name, the first counts.
    fn files_beside<'a>(&'a self, main: &'a UploadEntry) -> Vec<&'a UploadEntry> {
        let mut files = vec![main];
        if self.files.iter().any(|file| file.path == main.path) {
            files.extend(self.files.iter().filter(|file| file.path != main.path));
        }
        files[1..].sort_by_key(|&file| Reverse((file.attempt(), file.upload())));
        files
    }
}

/// Each file's way from the student's own folder, under the name that they gave it.
fn own_paths(files: &[&UploadEntry]) -> Vec<Vec<String>> {
    let mut paths: Vec<_> = files.iter().map(|file| own_path(file)).collect();
    let shared = shared_folders(&paths);
    for parts in &mut paths {
        parts.drain(..shared);
    }
    paths
}

fn own_path(file: &UploadEntry) -> Vec<String> {
    let folders = &file.parts[..file.parts.len().saturating_sub(1)];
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
fn make_plain(paths: &mut [Vec<String>]) {
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
    let main = paths[0].clone();
    for parts in paths {
        for (part, _) in parts.iter_mut().zip(&main).take_while(|(part, main)| part == main) {
            *part = part.replace(|c| !is_plain(c), "_");
        }
    }
}
