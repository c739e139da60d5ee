//! A folder of files to run `hanoi` in.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::binary;

pub type Files<'a> = &'a [(&'a str, &'a str)];

/// A folder to run in. A name that ends in `/` is an empty folder.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new(files: Files) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        fs::create_dir_all(self.0.path().join(folder)).unwrap();
        if !file.is_empty() {
            fs::write(self.0.path().join(name), bytes).unwrap();
        }
    }

    /// With the files in `class.zip`.
    pub fn zipped(files: Files) -> Self {
        let desk = Self::new(&[]);
        let mut zip = zip::ZipWriter::new(File::create(desk.0.path().join("class.zip")).unwrap());
        for (name, text) in files {
            zip.start_file(
                name,
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        desk
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `hanoi` with these arguments, which are quoted as in a shell.
    pub fn command(&self, args: &str) -> Command {
        let mut command = binary::command("");
        command.args(shell_words::split(args).unwrap()).current_dir(&self.0);
        command
    }

    /// The exit code, standard output and standard error of `hanoi grade`.
    pub fn run(&self, args: &str) -> (i32, String, String) {
        self.hanoi(&format!("grade {args}"))
    }

    /// The same of any command.
    pub fn hanoi(&self, args: &str) -> (i32, String, String) {
        binary::outcome(&mut self.command(args))
    }

    pub fn printed(&self, args: &str) -> String {
        let (code, stdout, stderr) = self.run(args);
        assert_eq!(code, 0, "{stderr}");
        stdout
    }

    /// These fields of each row.
    pub fn rows(&self, args: &str, fields: &str) -> Value {
        let pick = |line| {
            let row: Value = serde_json::from_str(line).unwrap();
            Value::from_iter(fields.split(' ').map(|field| row[field].clone()))
        };
        self.printed(&format!("--json {args}")).lines().map(pick).collect()
    }

    /// What needs a look, as `student: kind`.
    pub fn concerns(&self, args: &str) -> Vec<String> {
        let mut all = Vec::new();
        for row in self.rows(args, "student concerns").as_array().unwrap() {
            for concern in row[1].as_array().unwrap() {
                all.push(format!("{}: {}", row[0], concern["kind"]).replace('"', ""));
            }
        }
        all
    }

    /// The name and the text of each file in a folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap().map(Result::unwrap);
        let read = |entry: fs::DirEntry| {
            let text = String::from_utf8_lossy(&fs::read(entry.path()).ok()?).into_owned();
            Some((entry.file_name().into_string().unwrap(), text))
        };
        entries.filter_map(read).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, args: &str, cause: &str) {
        let (code, stdout, stderr) = self.run(args);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{code} {stderr}");
    }
}
