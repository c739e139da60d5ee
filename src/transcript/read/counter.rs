//! Step numbers for the fast path, counted as text.

/// Only this many of a step number's last digits are counted. The others are part of the key.
const MOST_DIGITS: usize = 8;

/// The step numbers that differ only in their counted digits, and have equally many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRange {
    first: i64,
    end: i64,
    pub digits: usize,
}

impl StepRange {
    /// Those that go with this number, unless it is not written in plain digits.
    pub fn new(number: i64, written: &[u8]) -> Option<Self> {
        let plain = number.to_string();
        let digits = plain.len().min(MOST_DIGITS);
        let period = 10_i64.pow(digits as u32);
        let base = number - number % period;
        let range = Self { first: base.max(period / 10), end: base.checked_add(period)?, digits };
        if number > 0 && written.ends_with(plain.as_bytes()) { Some(range) } else { None }
    }

    /// A counter at the step after `last`, and how many steps it is good for.
    pub fn after(self, last: i64) -> Option<(Counter, usize)> {
        let next = last.checked_add(1).filter(|next| (self.first..self.end).contains(next))?;
        let digit = |place: usize| u64::from(b'0') + (next / 10_i64.pow(place as u32) % 10) as u64;
        let text = (0..self.digits).map(|place| digit(place) << (8 * place)).sum();
        Some((Counter { text, shift: 64 - 8 * self.digits as u32 }, (self.end - next) as usize))
    }
}

/// The counted digits of the next step number, as text in one word.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    text: u64,
    shift: u32,
}

impl Counter {
    /// If `text` starts with the counter's digits, counts on and says so.
    #[inline(always)]
    pub fn take(&mut self, text: &[u8]) -> bool {
        let word = text.first_chunk().map_or(0, |&bytes| u64::from_be_bytes(bytes));
        let matches = word >> self.shift == self.text;
        if matches {
            // The trailing nines become zeros, and the digit before them goes up.
            let mut place = 1_u64;
            while place != 0 && self.text & (0xff * place) == u64::from(b'9') * place {
                self.text -= 9 * place;
                place <<= 8;
            }
            self.text += place;
        }
        matches
    }
}
