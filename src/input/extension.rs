//! What the end of a file's name says about it.

/// What a file's extension promises, the most likely transcript first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Text,
    Document,
    Unknown,
    /// It may well be the work, but a person has to look.
    Opaque,
    Source,
}

/// In lower case. It is empty if there is none.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
}

pub fn kind(name: &str) -> FileKind {
    match extension(name).as_str() {
        "txt" | "text" | "out" | "output" | "log" | "csv" | "tsv" | "gz" => FileKind::Text,
        "docx" | "rtf" | "html" | "htm" | "ipynb" | "md" | "json" => FileKind::Document,
        "pdf" | "doc" | "odt" | "png" | "jpg" | "jpeg" | "heic" | "zip" => FileKind::Opaque,
        "asm" | "c" | "cc" | "class" | "cpp" | "cs" | "exe" | "go" | "h" | "hpp" | "hs" | "jar"
        | "java" | "js" | "kt" | "lisp" | "m" | "ml" | "o" | "php" | "pl" | "py" | "pyc" | "r"
        | "rb" | "rkt" | "rs" | "s" | "scala" | "scm" | "sh" | "swift" | "ts" => FileKind::Source,
        _ => FileKind::Unknown,
    }
}

pub fn is_source(name: &str) -> bool {
    kind(name) == FileKind::Source
}

/// The name without its extension, or without both of `.txt.gz`.
pub fn stem(name: &str) -> &str {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    // `first.last` and `hw.1` have no extension, and two such names may be two students.
    if kind(name) == FileKind::Unknown {
        return name;
    }
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
