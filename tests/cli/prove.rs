//! `hanoi prove`

use crate::binary::{assert_refused, printed};

#[test]
fn confirms_a_formula() {
    for (flags, moves) in [
        ("-n 0", 0),
        ("-n 7", 127),
        ("-n 10 -k 4", 49),
        ("-n 11 -k 5", 39),
        ("-n 4 --rules cyclic", 59),
        ("--start AAB --goal BBA", 5),
    ] {
        let report = printed(&format!("prove {flags}"));
        assert!(report.starts_with(&format!("minimum: {moves}\n")), "{report}");
        assert!(report.ends_with(&format!("formula: {moves}, confirmed\n")), "{report}");
    }
}

#[test]
fn finds_a_minimum_that_has_no_formula() {
    let report = printed("prove -n 2 -k 4 --rules adjacent");
    assert!(report.starts_with("minimum: 10\n") && report.ends_with("none is known\n"), "{report}");
}

#[test]
fn refuses_what_will_not_fit() {
    assert_refused("prove -n 30 -k 4", "needs roughly");
    assert_refused("prove -n 10000 -k 4", "beyond any search limit");
    assert_refused("prove -n 15 -k 30", "cannot represent");
    assert_refused("prove -n 8 -k 4 --search-limit 100", "raise --search-limit");
}
