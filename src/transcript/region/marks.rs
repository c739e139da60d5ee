//! The texts that give a region away. Every line is searched for dozens of them and few lines have
//! any, so most are ruled out by a byte that the line lacks.

/// Each letter has a bit of its own, since marks are mostly words. Other bytes share the last twelve.
const BITS: [u64; 256] = {
    let (mut bits, mut byte) = ([0; 256], 0);
    while byte < bits.len() {
        bits[byte] = 1
            << match byte as u8 {
                letter @ b'a'..=b'z' => letter - b'a',
                letter @ b'A'..=b'Z' => letter - b'A' + 26,
                b'0'..=b'9' => 52,
                b' ' => 53,
                b'\\' | b'@' => 54,
                other => 55 + other % 9,
            };
        byte += 1;
    }
    bits
};

/// A set of bytes, in which those that share a bit count as one.
#[derive(Clone, Copy)]
struct ByteSet(u64);

impl ByteSet {
    #[inline(always)]
    const fn of(mut bytes: &[u8]) -> Self {
        let mut bits = 0;
        while let [byte, rest @ ..] = bytes {
            (bits, bytes) = (bits | BITS[*byte as usize], rest);
        }
        Self(bits)
    }

    fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

/// A line in which many marks are looked for.
pub struct SearchedLine<'a> {
    pub bytes: &'a [u8],
    held: ByteSet,
}

impl<'a> SearchedLine<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, held: ByteSet::of(bytes) }
    }

    #[inline(always)]
    pub fn find(&self, mark: &str) -> Option<usize> {
        if self.held.includes(ByteSet::of(mark.as_bytes())) { find(self.bytes, mark) } else { None }
    }

    #[inline(always)]
    pub fn has(&self, mark: &str) -> bool {
        self.find(mark).is_some()
    }
}

/// Some marks, with the bytes that each needs.
pub struct Marks<const COUNT: usize> {
    pub texts: [&'static str; COUNT],
    needed: [ByteSet; COUNT],
    first_bytes: ByteSet,
}

impl<const COUNT: usize> Marks<COUNT> {
    pub const fn new(texts: [&'static str; COUNT]) -> Self {
        let (mut needed, mut first_bytes, mut place) = ([ByteSet(0); COUNT], ByteSet(0), 0);
        while place < COUNT {
            let bytes = texts[place].as_bytes();
            needed[place] = ByteSet::of(bytes);
            first_bytes.0 |= ByteSet::of(&[bytes[0]]).0;
            place += 1;
        }
        Self { texts, needed, first_bytes }
    }

    /// Whether the line starts with one of them.
    #[inline]
    pub fn start(&self, line: &[u8]) -> bool {
        line.get(..1).is_some_and(|first| self.first_bytes.includes(ByteSet::of(first)))
            && starts_with_any(line, &self.texts)
    }

    /// Where the line has the first of them that it has at all.
    #[inline]
    pub fn find_in(&self, line: &SearchedLine) -> Option<usize> {
        let first_possible = self.needed.iter().position(|&needed| line.held.includes(needed))?;
        self.texts[first_possible..].iter().find_map(|mark| find(line.bytes, mark))
    }
}

/// Where a text occurs in a line. Most lines are too short to repay a clever search.
pub fn find(line: &[u8], text: &str) -> Option<usize> {
    let text = text.as_bytes();
    memchr::memchr_iter(text[0], line).find(|&at| line[at..].starts_with(text))
}

#[inline]
pub fn starts_with_any(line: &[u8], texts: &[&str]) -> bool {
    texts.iter().any(|text| line.starts_with(text.as_bytes()))
}
