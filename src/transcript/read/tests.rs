//! Each rule on boundaries, tried on its example from end to end.

use super::boundary::BOUNDARY_RULES;
use crate::{Explanation, Options, check};

/// How the example's first run is explained, without sizes and with each of a few lists.
fn explanations(example: &str) -> Vec<Explanation> {
    let explain = |sizes: Vec<u32>| {
        let mut options = Options::default();
        (options.setup.disks, options.reading.explain) = (sizes, true);
        check(example, &options).unwrap().remove(0).explanation.unwrap()
    };
    [vec![], vec![2], vec![1, 2]].map(explain).into()
}

#[test]
fn each_boundary_rule_ends_its_example() {
    for rule in BOUNDARY_RULES {
        let found: Vec<_> =
            explanations(rule.example).into_iter().map(|it| it.ending_rule).collect();
        assert!(found.contains(&Some(rule.name.into())), "{}: {found:?}", rule.name);
    }
}
