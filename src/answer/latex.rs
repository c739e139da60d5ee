//! Converts LaTeX to the plain text that it shows.

use std::borrow::Cow;

/// The text itself, unless it has a backslash.
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut shown, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (command, tail) = after.split_at(after.ceil_char_boundary(letters.max(1)));
        shown += before;
        rest = tail;
        match command {
            "to" | "rightarrow" | "longrightarrow" | "Rightarrow" | "mapsto" => shown += " -> ",
            "dots" | "ldots" | "cdots" | "vdots" => shown += " ... ",
            "\\" if tail.trim_start_matches(' ').starts_with('\n') => {}
            "\\" | "newline" => shown += "\n",
            // A line end that was escaped once too often.
            _ if command.starts_with('n') => shown += &format!("\n{}", &command[1..]),
            "begin" | "end" => {
                while let Some((_, tail)) = rest.strip_prefix('{').and_then(|it| it.split_once('}'))
                {
                    rest = tail;
                }
            }
            _ => shown += " ",
        }
    }
    (shown + rest).replace(['{', '}', '$', '&', '~'], " ").into()
}

/// The same for what may be JSON, whose braces are no LaTeX.
pub fn plain_unless_json(text: &str) -> Cow<'_, str> {
    if text.contains("\":") { text.into() } else { plain(text) }
}

/// The length of what is inside a group whose `{` has just been passed, if it is closed.
pub fn group_length(text: &str) -> Option<usize> {
    let mut depth = 1_isize;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    })
}
