//! The frame that Canvas puts round a typed answer:
//!
//! ```text
//! <title>Week 1 to 3: Ada Byron</title> … <body><h1>Week 1 to 3: Ada Byron</h1><div>…</div>
//! ```
//!
//! The student did not write that heading, so it is made a comment. Any other heading is ordinary text.

/// The page with `# ` before the frame's heading, if it has the frame.
pub fn with_title_as_comment(page: &str) -> Option<String> {
    let (head, rest) = page.split_once("<h1>")?;
    let (heading, answer) = rest.split_once("</h1>")?;
    let (_assignment, student) = heading.rsplit_once(": ")?;
    let is_framed = head.trim_end().ends_with("<body>")
        && !heading.contains('<')
        && answer.trim_start().starts_with("<div");
    let is_title = head.contains(&format!("<title>{heading}</title>")) || is_name(student, answer);
    if is_framed && is_title { Some(format!("{head}<h1># {rest}")) } else { None }
}

/// Whether this is a person's name, such as `Ada B`, and no line of the answer, such as `A to B`.
fn is_name(text: &str, answer: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphabetic() || " .,'-".contains(letter);
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let first = text.split(' ').next().unwrap_or(text);
    text.chars().all(is_in_name)
        && text.split_whitespace().all(is_capitalised)
        && first.contains(char::is_lowercase)
        && !answer.contains(first)
}
