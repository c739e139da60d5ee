//! Any bytes as a transcript: the lexer, the learner and the scanner.
#![no_main]

use hanoi_check::{Budget, Options, Verdict, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.setup.disks = match bytes.len() % 4 {
        0 => Vec::new(),
        1 => vec![2, 3],
        _ => vec![3],
    };
    options.reading.native = bytes.len().is_multiple_of(7);
    options.reading.explain = true;
    options.budget = Budget(1000);
    let reports = check(bytes, &options).expect("bytes in memory can always be read");
    assert!(!reports.is_empty());
    for report in reports {
        assert_eq!(report.passed, report.verdict == Verdict::Optimal);
        let has_fault = matches!(report.verdict, Verdict::Illegal | Verdict::Unreadable);
        assert_eq!(report.fault.is_some(), has_fault);
        assert!(report.fault.is_none_or(|fault| !fault.message.contains('\x1b')));
    }
});
