//! Text with places such as `{n}` to fill in.

/// Replaces each placeholder that has a value. What is filled in is not looked at again, and any
/// other brace stays.
pub fn filled(text: &str, values: &[(&str, impl AsRef<str>)]) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(at) = rest.find('{') {
        done += &rest[..at];
        let found = values.iter().find(|(name, _)| rest[at..].starts_with(name));
        let (name, value) = found.map_or(("{", "{"), |(name, value)| (name, value.as_ref()));
        done += value;
        rest = &rest[at + name.len()..];
    }
    done + rest
}
