//! Ordered tables of named rules. In each table the first rule that applies decides.

/// A test, and what follows if it holds.
pub struct Rule<Test, Decision> {
    /// What `--explain` calls it.
    pub name: &'static str,
    /// An input that this rule decides, and that would come out differently without it.
    #[cfg_attr(not(test), expect(dead_code, reason = "the table's test runs it"))]
    pub example: &'static str,
    pub applies: Test,
    pub outcome: Decision,
}

pub const fn rule<Test, Decision>(
    name: &'static str,
    example: &'static str,
    outcome: Decision,
    applies: Test,
) -> Rule<Test, Decision> {
    Rule { name, example, applies, outcome }
}

/// Asserts that each rule decides its example, and that the example's outcome depends on it.
///
/// `tries` puts an example in each setting where it may occur. For each, it says which of the
/// table's rules apply.
#[cfg(test)]
#[track_caller]
pub fn assert_each_rule_is_needed<Test, Decision: PartialEq>(
    rules: &[Rule<Test, Decision>],
    tries: impl Fn(&str) -> Vec<Vec<bool>>,
) {
    for (place, rule) in rules.iter().enumerate() {
        let Rule { name, example, outcome, .. } = rule;
        assert!(rules[..place].iter().all(|earlier| earlier.name != *name), "two rules are {name}");
        let is_needed = |applies: &Vec<bool>| {
            let mut fitting = (0..rules.len()).filter(|&at| applies[at]);
            fitting.next() == Some(place)
                && fitting.next().is_none_or(|at| rules[at].outcome != *outcome)
        };
        let why = "an earlier rule takes it, or the next gives the same outcome";
        assert!(tries(example).iter().any(is_needed), "{example:?} does not need {name}: {why}");
    }
}
