//! The one parser for text with placeholders such as `{n}`.

/// A piece of such a text. `T` is what a placeholder stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece<T> {
    Text(String),
    Placeholder(T),
}

/// What a placeholder in a move's text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    From,
    To,
    Disk,
    Step,
}

pub const MOVE_FIELDS: [(&str, Field); 4] = [
    ("{from}", Field::From),
    ("{to}", Field::To),
    ("{disk}", Field::Disk),
    ("{step}", Field::Step),
];

/// Splits a text at its placeholders, which keep their braces. A placeholder is a name of letters
/// and underscores in braces. Any other brace is text, as in `{"from": 1}`.
fn split(text: &str) -> Vec<Piece<&str>> {
    let (mut pieces, mut used) = (Vec::new(), 0);
    for (start, _) in text.match_indices('{') {
        let after =
            text[start + 1..].trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        let end = text.len() - after.len() + 1;
        if after.starts_with('}') && end - start > "{}".len() {
            pieces.push(Piece::Text(text[used..start].into()));
            pieces.push(Piece::Placeholder(&text[start..end]));
            used = end;
        }
    }
    pieces.push(Piece::Text(text[used..].into()));
    pieces.retain(|piece| *piece != Piece::Text(String::new()));
    pieces
}

/// Parses a text whose placeholders must all be `known`, in any letter case.
pub fn parse<T: Copy>(text: &str, known: &[(&str, T)]) -> Result<Vec<Piece<T>>, String> {
    let meaning = |name: &str| {
        let found = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let names: Vec<_> = known.iter().map(|&(name, _)| name).collect();
            format!("{name} is not one of the placeholders {}", names.join(", "))
        })
    };
    let parsed = split(text).into_iter().map(|piece| match piece {
        Piece::Text(text) => Ok(Piece::Text(text)),
        Piece::Placeholder(name) => meaning(name).map(Piece::Placeholder),
    });
    parsed.collect()
}

/// Replaces each placeholder that has a value, and leaves the others as they are.
pub fn filled(text: &str, values: &[(&str, impl AsRef<str>)]) -> String {
    let fill = |piece| match piece {
        Piece::Text(text) => text,
        Piece::Placeholder(name) => {
            let found = values.iter().find(|(known, _)| *known == name);
            found.map_or(name, |(_, value)| value.as_ref()).into()
        }
    };
    split(text).into_iter().map(fill).collect()
}
