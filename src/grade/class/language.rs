//! Which source files a command is for.

use std::path::Path;

use crate::input::extension::is_source;
use crate::program::Commands;

/// The usual compilers and interpreters, and the extensions of what they take.
const LANGUAGES: [(&[&str], &[&str]); 11] = [
    (&["python", "pypy"], &["py"]),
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

/// The extensions that `{file}` may have, if the commands name a tool that says so.
pub fn extensions(commands: &Commands) -> Option<&'static [&'static str]> {
    // In `python3 harness.py {file}` the tool is the harness's.
    if commands.run.words().iter().any(|word| is_source(word) && !word.starts_with("./")) {
        return None;
    }
    commands.words().find_map(|word| {
        let name = Path::new(word).file_name()?.to_str()?;
        let tool = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
        let (_, extensions) = LANGUAGES.iter().find(|(tools, _)| tools.contains(&tool))?;
        Some(*extensions)
    })
}
