//! The languages: their usual tools, and how a source file is built and run.

use std::path::Path;

use crate::remedy::{OptionName, Remedy};

/// A language's usual compilers and interpreters, the extensions of its files, and its recipe. One
/// without a recipe needs a command from the user.
type Language = (&'static [&'static str], &'static [&'static str], Option<Recipe>);

static LANGUAGES: [Language; 11] = [
    (&["python", "python3", "py", "pypy"], &["py"], Some(PYTHON)),
    (&["java", "javac"], &["java"], Some(JAVA)),
    (&["gcc", "cc", "clang"], &["c"], Some(C)),
    (&["g++", "c++", "clang++"], &["cpp", "cc", "cxx", "c"], Some(CPP)),
    (&["node", "nodejs"], &["js", "mjs", "cjs"], Some(JAVASCRIPT)),
    (&["rustc"], &["rs"], None),
    (&["go"], &["go"], None),
    (&["ruby"], &["rb"], None),
    (&["perl"], &["pl"], None),
    (&["php"], &["php"], None),
    (&["ghc", "runghc", "runhaskell"], &["hs"], None),
];

/// How a language's source is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// Top-level code runs, and indentation makes blocks.
    IndentedScript,
    /// Top-level code runs, and braces make blocks.
    BracedScript,
    /// `main` runs, and headers join the files.
    Functions,
    /// `main` runs, and each file is named after its class.
    Classes,
}

/// How to run a source file without a command.
pub struct Recipe {
    pub syntax: Syntax,
    /// The compiler and its flags. The source files are added to it.
    pub build: Option<&'static str>,
    /// `{main}` is the main file or class.
    pub run: &'static str,
    /// Text in the source which shows that it reads standard input, or an argument.
    pub reads_input: &'static [&'static str],
    pub reads_argument: &'static [&'static str],
    /// What replaces a size that is written into the source. With `{n}`, each size is built anew.
    pub size: &'static str,
    /// Declares an empty list for a parameter, given its `{name}` or its whole `{declaration}`.
    pub empty_list: &'static str,
    /// Sets `hanoi_disks` to the first argument, and runs the `{statements}`. For them it defines
    /// `hanoi_show`, which prints the `{mark}` and then a value, each item on a line.
    pub driver: &'static str,
}

const PYTHON: Recipe = Recipe {
    syntax: Syntax::IndentedScript,
    build: None,
    run: if cfg!(windows) { "py {main}" } else { "python3 {main}" },
    reads_input: &["input(", "raw_input(", "stdin"],
    reads_argument: &["argv", "parse_args("],
    size: "{n}",
    empty_list: "{name} = []",
    driver: include_str!("drivers/driver.py.in"),
};

const JAVASCRIPT: Recipe = Recipe {
    syntax: Syntax::BracedScript,
    build: None,
    run: "node {main}",
    reads_input: &["stdin", "readFileSync(", "prompt("],
    reads_argument: &["argv", "args["],
    size: "{n}",
    empty_list: "var {name} = []",
    driver: include_str!("drivers/driver.js.in"),
};

const JAVA: Recipe = Recipe {
    syntax: Syntax::Classes,
    build: Some("javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -d ."),
    run: "java -XX:+UseSerialGC -Dfile.encoding=UTF-8 -Dhanoi.disks={n} -cp . {main}",
    reads_input: &[".nextInt()", ".nextLine(", ".next()", ".nextLong()", ".readLine(", ".read()"],
    reads_argument: &["args[", "argv["],
    size: r#"Integer.getInteger("hanoi.disks").intValue()"#,
    empty_list: "{declaration} = new java.util.ArrayList<>()",
    driver: include_str!("drivers/driver.java.in"),
};

const C: Recipe = Recipe {
    syntax: Syntax::Functions,
    build: Some("cc -w -o program -lm"),
    run: "./program",
    reads_input: &["scanf(", "scanf_s(", "fgets(", "gets(", "getchar(", "cin>>", "getline("],
    reads_argument: &["argv[1"],
    size: "{n}",
    empty_list: "{declaration}",
    driver: include_str!("drivers/driver.c.in"),
};

const CPP: Recipe = Recipe {
    build: Some("c++ -w -std=gnu++17 -o program"),
    driver: include_str!("drivers/driver.cpp.in"),
    ..C
};

/// The names of all the languages' tools.
#[cfg(all(feature = "cli", target_os = "linux"))]
pub(crate) fn usual_tools<'a>() -> impl Iterator<Item = &'a str> {
    LANGUAGES.iter().flat_map(|(tools, ..)| tools.iter().copied())
}

/// The extensions of the files that a tool such as `/usr/bin/python3.12` takes.
pub fn extensions_of_tool(path: &str) -> Option<&'static [&'static str]> {
    let name = path.rsplit(['/', '\\']).next()?.trim_end_matches(".exe");
    let tool = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
    LANGUAGES.iter().find(|(tools, ..)| tools.contains(&tool)).map(|language| language.1)
}

/// Which row of the table a file's language is in.
pub fn language_of(file: &str) -> Option<usize> {
    let extension = Path::new(file).extension()?.to_str()?.to_lowercase();
    LANGUAGES.iter().position(|(_, extensions, _)| extensions.contains(&extension.as_str()))
}

impl Recipe {
    pub fn of_file(name: &str) -> Option<&'static Self> {
        LANGUAGES[language_of(name)?].2.as_ref()
    }

    pub fn is_script(&self) -> bool {
        matches!(self.syntax, Syntax::IndentedScript | Syntax::BracedScript)
    }

    pub fn is_indented(&self) -> bool {
        self.syntax == Syntax::IndentedScript
    }

    /// The commands that a user would give for this language.
    pub fn as_commands(&self) -> Remedy {
        let tool = |command: &str| command.split(' ').next().unwrap_or_default().to_owned();
        match self.build.filter(|_| !self.run.contains("{main}")) {
            Some(build) => Remedy::set(OptionName::Build, tool(build) + " {file} -o program")
                .and(OptionName::Run, self.run),
            None => Remedy::set(OptionName::Run, tool(self.run) + " {file}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_is_known_by_its_names_on_windows() {
        for tool in ["py", "python.exe", r"C:\Python312\python3.12.exe", "/usr/bin/python3"] {
            assert_eq!(extensions_of_tool(tool).unwrap(), ["py"], "{tool}");
        }
    }
}
