//! Searches a line for *marks*, the fixed texts that show where a region starts. Every line is
//! searched for dozens and few lines have any, so most are ruled out by a byte that the line lacks.

/// Each letter has a bit of its own, since marks are mostly words. Other bytes share the last twelve.
const BITS: [u64; 256] = {
    let (mut bits, mut byte) = ([0; 256], 0);
    while byte < bits.len() {
        let bit = match byte as u8 {
            letter @ b'a'..=b'z' => letter - b'a',
            letter @ b'A'..=b'Z' => letter - b'A' + 26,
            b'0'..=b'9' => 52,
            b' ' => 53,
            b'\\' | b'@' => 54,
            other => 55 + other % 9,
        };
        (bits[byte], byte) = (1 << bit, byte + 1);
    }
    bits
};

/// The set of these bytes, in which those that share a bit count as one.
#[inline(always)]
const fn bits_of(mut bytes: &[u8]) -> u64 {
    let mut bits = 0;
    while let [byte, rest @ ..] = bytes {
        (bits, bytes) = (bits | BITS[*byte as usize], rest);
    }
    bits
}

/// A text to search for, and the set of its bytes.
pub type Mark = (&'static str, u64);

pub const fn marks<const COUNT: usize>(texts: [&'static str; COUNT]) -> [Mark; COUNT] {
    let (mut marks, mut at) = ([("", 0); COUNT], 0);
    while at < COUNT {
        marks[at] = (texts[at], bits_of(texts[at].as_bytes()));
        at += 1;
    }
    marks
}

/// A line, and the set of its bytes.
pub struct SearchedLine<'a> {
    pub bytes: &'a [u8],
    bits: u64,
}

impl<'a> SearchedLine<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: bits_of(bytes) }
    }

    #[inline(always)]
    pub fn find(&self, mark: &'static str) -> Option<usize> {
        self.find_any(&[(mark, bits_of(mark.as_bytes()))])
    }

    /// Where the line has the first of these marks that it has at all.
    #[inline(always)]
    pub fn find_any(&self, marks: &[Mark]) -> Option<usize> {
        let mut possible = marks.iter().filter(|(_, bits)| bits & !self.bits == 0);
        possible.find_map(|(mark, _)| find(self.bytes, mark))
    }
}

/// Where a text occurs in a line. Most lines are too short to repay a clever search.
pub fn find(line: &[u8], text: &str) -> Option<usize> {
    let text = text.as_bytes();
    memchr::memchr_iter(text[0], line).find(|&at| line[at..].starts_with(text))
}

/// The first byte rules out most of the texts, without a call to compare the rest.
#[inline]
pub fn starts_with_any(line: &[u8], texts: &[&str]) -> bool {
    let mut texts = texts.iter().map(|text| text.as_bytes());
    texts.any(|text| line.first() == text.first() && line.starts_with(text))
}
