//! Which source files make up a program.

use std::io::{self, Read};
use std::path::Path;

use super::code::{Code, is_word};
use crate::program::language::{Language, Recipe, Syntax};

/// The most source that one program may have.
pub const MAX_SOURCE_BYTES: usize = 256 << 10;

/// A file of source code.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub(super) name: String,
    pub(super) text: String,
}

impl SourceFile {
    /// How many of the files beside a program need be offered to it.
    pub const MOST_BESIDE: usize = 1000;

    /// Reads a file. Reports call it `name`, which may be a path.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn read(name: &str, bytes: impl Read) -> io::Result<Self> {
        let mut start = Vec::new();
        bytes.take(2 * MAX_SOURCE_BYTES as u64 + 8).read_to_end(&mut start)?;
        let text = encoding_rs::UTF_8.decode(&start).0.replace("\r\n", "\n");
        Ok(Self { name: name.into(), text })
    }

    /// Whether a file of this name can be run without a command.
    pub fn is_runnable(name: &str) -> bool {
        Recipe::of_file(name).is_some()
    }

    /// Whether the program in `main` could use a file of this name.
    pub fn may_belong_to(name: &str, main: &str) -> bool {
        let extensions = |name| Language::of_file(name).map(|language| language.extensions);
        let has_headers = Recipe::of_file(main).is_some_and(|it| it.syntax == Syntax::Functions);
        name != main && (extensions(name) == extensions(main) || (has_headers && is_header(name)))
    }

    fn stem(&self) -> &str {
        Path::new(&self.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The words by which it may refer to other files.
    fn references(&self, recipe: &'static Recipe) -> Vec<String> {
        let words =
            |text: &str| Vec::from_iter(text.split(|c| !is_word(c) && c != '-').map(String::from));
        if recipe.syntax == Syntax::Classes {
            return words(&code_of(&[self], recipe).bare);
        }
        let is_import =
            |line: &&str| ["import ", "require(", "#include"].iter().any(|it| line.contains(it));
        self.text.lines().filter(is_import).flat_map(words).collect()
    }
}

pub fn code_of(files: &[&SourceFile], recipe: &'static Recipe) -> Code {
    Code::new(recipe, &Vec::from_iter(files.iter().map(|it| (it.name.as_str(), it.text.as_str()))))
}

pub fn is_header(name: &str) -> bool {
    name.ends_with(".h") || name.ends_with(".hpp")
}

/// The main file, and those of the others that it uses. A folder may hold many programs.
pub fn used_by<'a>(
    main: &'a SourceFile,
    others: &'a [SourceFile],
    recipe: &'static Recipe,
) -> Vec<&'a SourceFile> {
    let is_a_program = |file: &SourceFile| {
        let code = code_of(&[file], recipe);
        recipe.syntax == Syntax::Functions && code.words.iter().any(|word| code.at(word) == "main")
    };
    let (mut used, mut unused, mut done) = (vec![main], Vec::from_iter(others), 0);
    while let Some(&file) = used.get(done) {
        let references = file.references(recipe);
        let is_used = |other: &mut &SourceFile| {
            let implements = || {
                is_header(&file.name) && other.references(recipe).iter().any(|it| it == file.stem())
            };
            (references.iter().any(|it| it == other.stem()) || implements()) && !is_a_program(other)
        };
        used.extend(unused.extract_if(.., is_used));
        done += 1;
    }
    used
}
