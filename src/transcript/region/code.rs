//! Source code, code fences, and comments in lists. The scorer of models' replies uses
//! these definitions too.

use super::search::{find, starts_with_any};

/// How many comments in a row are passed in looking for a list's next item.
const MOST_COMMENTS: usize = 100;

/// The starts of lines that only source code has.
const DEFINITIONS: &[&str] = &[
    "def ",
    "#include",
    "import ",
    "public ",
    "static ",
    "void ",
    "int main",
    "function ",
    "fn ",
    "func ",
    "fun ",
    "let rec ",
    "(defun ",
    "(define ",
    "procedure ",
    "sub ",
    "main = ",
    "module ",
];

/// Whether the line starts a definition in some programming language.
pub fn is_source_code(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    starts_with_any(line, DEFINITIONS) || line.ends_with(b":-") || find(line, " :: ").is_some()
}

/// Whether the line opens or closes a Markdown code block.
pub fn is_fence(line: impl AsRef<[u8]>) -> bool {
    let rest = line.as_ref().trim_ascii_start().strip_prefix(b"```");
    rest.is_some_and(|rest| !rest.windows(3).any(|three| three == b"```"))
}

/// Whether a code block holds a program. `block` is the text after its opening fence.
pub fn is_program(block: &[u8]) -> bool {
    let is_statement = |line: &[u8]| {
        line.last().is_some_and(|last| b":{);>".contains(last))
            && (is_source_code(line) || starts_with_any(line, &["for ", "return "]))
    };
    lines(block).take_while(|line| !is_fence(line)).any(is_statement)
}

/// Whether a line of such a program is surely code. Any other may be output that was pasted below.
pub fn is_code(line: &[u8]) -> bool {
    line.first().is_none_or(u8::is_ascii_whitespace) || is_source_code(line) || is_comment(line)
}

/// The length of the comment that the text starts with, as a list in Python or JavaScript may have.
#[inline]
pub fn comment_length(text: &[u8]) -> Option<usize> {
    let end = match text {
        [b'#', ..] | [b'/', b'/', ..] => memchr::memchr(b'\n', text),
        [b'/', b'*', inside @ ..] => find(inside, "*/").map(|length| length + "/**/".len()),
        _ => return None,
    };
    Some(end.unwrap_or(text.len()))
}

/// Whether the line is a comment that ends with it.
fn is_comment(line: &[u8]) -> bool {
    starts_with_any(line, &["#", "//"])
}

/// Whether the line is like `// [1, 0, 2],`, and the `later` text goes on with the list or ends it.
pub fn is_commented_item(line: &[u8], later: &[u8]) -> bool {
    let Some(item) = line.strip_prefix(b"//") else { return false };
    let next = lines(later).take(MOST_COMMENTS).find(|line| !is_comment(line));
    starts_with_any(item.trim_ascii_start(), &["[", "("])
        && next.is_some_and(|line| starts_with_any(line, &["[", "(", "]"]))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii)
}
