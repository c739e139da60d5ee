//! Which source files make up a program.

use std::io::{self, Read};
use std::path::Path;

use super::code::{Code, is_word};
use crate::program::language::{Recipe, Syntax, language_of};

/// The most source that one program may have.
const MAX_SOURCE_BYTES: usize = 256 << 10;
const IMPORTS: [&str; 3] = ["import ", "require(", "#include"];

/// A file of source code.
#[derive(Clone, Debug)]
pub struct SourceFile {
    name: String,
    text: String,
}

impl SourceFile {
    /// How many of the files beside a program need be offered to it.
    pub(crate) const MOST_BESIDE: usize = 1000;

    /// Reads a file. Reports call it `name`, which may be a path.
    pub fn read(name: &str, bytes: impl Read) -> io::Result<Self> {
        let mut start = Vec::new();
        bytes.take(2 * MAX_SOURCE_BYTES as u64 + 8).read_to_end(&mut start)?;
        let text = encoding_rs::UTF_8.decode(&start).0.replace("\r\n", "\n");
        Ok(Self { name: name.into(), text })
    }

    /// Whether a file of this name can be run without a command.
    pub(crate) fn is_runnable(name: &str) -> bool {
        Recipe::of_file(name).is_some()
    }

    /// Whether the program in `main` could use a file of this name.
    pub(crate) fn may_belong_to(name: &str, main: &str) -> bool {
        let has_headers = Recipe::of_file(main).is_some_and(|it| it.syntax == Syntax::Functions);
        name != main && (language_of(name) == language_of(main) || (has_headers && is_header(name)))
    }

    /// The code of this file, and of those of the others that it uses. A folder may hold many programs.
    pub(super) fn program(&self, others: &[Self]) -> Result<Code, String> {
        let recipe = Recipe::of_file(&self.name).ok_or("its language is not known")?;
        let has_main = |file: &Self| {
            recipe.syntax == Syntax::Functions && code_of(&[file], recipe).all().has_word(&["main"])
        };
        let (mut used, mut unused, mut done) = (vec![self], Vec::from_iter(others), 0);
        while let Some(&file) = used.get(done) {
            let references = file.references(recipe);
            let is_used = |other: &mut &Self| {
                let implements = || is_header(&file.name) && file.is_in(&other.references(recipe));
                (other.is_in(&references) || implements()) && !has_main(other)
            };
            used.extend(unused.extract_if(.., is_used));
            done += 1;
        }
        if used.iter().map(|file| file.text.len()).sum::<usize>() > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 10;
            return Err(format!("the source is longer than {limit} KiB, which is the limit"));
        }
        Ok(code_of(&used, recipe))
    }

    /// The text in which it may name other files: all of its code in Java, and elsewhere its imports.
    fn references(&self, recipe: &'static Recipe) -> String {
        if recipe.syntax == Syntax::Classes {
            return code_of(&[self], recipe).text;
        }
        let is_import = |line: &&str| IMPORTS.iter().any(|it| line.contains(it));
        self.text.split_inclusive('\n').filter(is_import).collect()
    }

    fn is_in(&self, references: &str) -> bool {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy();
        references.contains(&*stem)
            && references.split(|c| !is_word(c) && c != '-').any(|word| word == stem)
    }
}

fn code_of(files: &[&SourceFile], recipe: &'static Recipe) -> Code {
    Code::new(recipe, files.iter().map(|it| (it.name.as_str(), it.text.as_str())))
}

pub fn is_header(name: &str) -> bool {
    name.ends_with(".h") || name.ends_with(".hpp")
}
