//! Which source files a command is for.

use std::path::Path;

use super::Commands;
use crate::input::extension::is_source;

/// The usual compilers and interpreters, and the extensions of what they take.
const LANGUAGES: [(&[&str], &[&str]); 11] = [
    (&["python", "python3", "pypy"], &["py"]),
    (&["java", "javac"], &["java"]),
    (&["gcc", "cc", "clang"], &["c"]),
    (&["g++", "c++", "clang++"], &["cpp", "cc", "cxx", "c"]),
    (&["node", "nodejs"], &["js", "mjs", "cjs"]),
    (&["rustc"], &["rs"]),
    (&["go"], &["go"]),
    (&["ruby"], &["rb"]),
    (&["perl"], &["pl"]),
    (&["php"], &["php"]),
    (&["ghc", "runghc", "runhaskell"], &["hs"]),
];

/// The names of those tools.
#[cfg(all(feature = "cli", target_os = "linux"))]
pub(crate) fn usual_tools<'a>() -> impl Iterator<Item = &'a str> {
    LANGUAGES.iter().flat_map(|(tools, _)| tools.iter().copied())
}

impl Commands {
    /// The extensions that `{file}` may have, if the commands name a tool that says so.
    pub(crate) fn extensions(&self) -> Option<&'static [&'static str]> {
        let extensions = |word: &str| {
            let name = Path::new(word).file_name()?.to_str()?;
            let tool = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
            Some(LANGUAGES.iter().find(|(tools, _)| tools.contains(&tool))?.1)
        };
        let words = self.inner_words();
        let tool = words.iter().position(|word| extensions(word).is_some())?;
        // In `python3 /course/harness.py {file}` the tool is the harness's.
        let is_harness = |word: &String| is_source(word) && Path::new(word).is_absolute();
        let runs_harness = self.build.is_none() && words.get(tool + 1).is_some_and(is_harness);
        if runs_harness { None } else { extensions(&words[tool]) }
    }
}
