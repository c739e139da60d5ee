//! The frame that Canvas puts round a typed answer:
//!
//! ```text
//! <title>Week 1 to 3: Ada Byron</title> … <body><h1>Week 1 to 3: Ada Byron</h1><div>…</div>
//! ```
//!
//! The student did not write that heading, so it is marked. Any other heading is ordinary text.

/// The page with a mark before the frame's heading, if it has the frame.
pub fn with_title_marked(page: &str) -> Option<String> {
    let (head, rest) = page.split_once("<h1>")?;
    let (heading, answer) = rest.split_once("</h1>")?;
    let (_assignment, student) = heading.rsplit_once(": ")?;
    let is_framed = (head.is_empty() || head.trim_end().ends_with("<body>"))
        && !heading.contains('<')
        && answer.trim_start().starts_with("<div");
    if is_framed && head.contains(&format!("<title>{heading}</title>")) {
        // A comment. The word keeps a heading such as `hanoi 1` from being taken for a header.
        return Some(format!("{head}<h1># Title: {rest}"));
    }
    // Less certain, so a Markdown heading, which is still searched for moves.
    (is_framed && is_name(student, answer)).then(|| format!("{head}<h1>## {rest}"))
}

/// Whether this is a person's name, such as `Ada B`, and no line of the answer, such as `A to B`.
fn is_name(text: &str, answer: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || " .,'-".contains(letter);
    let first = text.split(' ').next().unwrap_or(text);
    text.chars().all(is_in_name)
        && !text.split(' ').any(|word| word.starts_with(char::is_lowercase))
        && first.contains(char::is_lowercase)
        && !answer.contains(first)
}
