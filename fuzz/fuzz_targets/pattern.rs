//! A first line as a pattern, or else as text to ignore, and the rest as a transcript.
#![no_main]

use hanoi_check::{Error, Options, check};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first, transcript) = text.split_once('\n').unwrap_or((text, ""));
    let mut options = Options::default().disks(2);
    match first.parse() {
        Ok(pattern) => options.reading.patterns.push(pattern),
        Err(_) => options.reading.ignore.push(first.into()),
    }
    assert!(matches!(
        check(transcript, &options),
        Ok(_) | Err(Error::MissingValue(_) | Error::InvalidValue { .. })
    ));
});
