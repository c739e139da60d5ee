//! Lines, which end in `\n`, `\r\n` or a bare `\r`.

use std::ops::Range;

/// The first line without its end, and the length of both together.
pub fn first_line(text: &[u8]) -> (&[u8], usize) {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) if text[end..].starts_with(b"\r\n") => (&text[..end], end + 2),
        Some(end) => (&text[..end], end + 1),
        None => (text, text.len()),
    }
}

/// The bytes of each line in a part of the text, without its end.
pub fn line_ranges(text: &[u8], mut part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let (start, (line, length)) = (part.start, first_line(&text[part.clone()]));
        part.start += length;
        (length > 0).then_some(start..start + line.len())
    })
}

/// How many lines end in the text.
pub fn line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n')).count() as u64
}
