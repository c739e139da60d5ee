//! Ordered tables of named rules. In each table the first rule that applies decides.

/// A test, and what follows if it holds.
pub struct Rule<Test, Outcome> {
    /// What `--explain` calls it.
    pub name: &'static str,
    /// An input that this rule decides, and that would come out differently without it.
    #[cfg_attr(not(test), expect(dead_code, reason = "the table's test runs it"))]
    pub example: &'static str,
    pub applies: Test,
    pub outcome: Outcome,
}

/// The first rule whose test holds.
pub fn first<Test, Outcome>(
    rules: &'static [Rule<Test, Outcome>],
    holds: impl Fn(&Test) -> bool,
) -> Option<&'static Rule<Test, Outcome>> {
    rules.iter().find(|rule| holds(&rule.applies))
}

/// Asserts that each rule decides its example, and that the example's outcome depends on it.
///
/// `tries` puts an example in each setting where it may occur. For each, it says which of the
/// table's rules apply.
#[cfg(test)]
#[track_caller]
pub fn assert_each_rule_is_needed<Test, Outcome: PartialEq>(
    rules: &[Rule<Test, Outcome>],
    tries: impl Fn(&str) -> Vec<Vec<bool>>,
) {
    let mut failures = Vec::new();
    for (place, rule) in rules.iter().enumerate() {
        if rules[..place].iter().any(|earlier| earlier.name == rule.name) {
            failures.push(format!("two rules are called {}", rule.name));
        }
        let mut seen = Vec::new();
        let mut is_needed = false;
        for applies in tries(rule.example) {
            let fitting: Vec<_> = rules.iter().zip(applies).filter(|(_, fits)| *fits).collect();
            let decides = fitting.first().is_some_and(|(first, _)| first.name == rule.name);
            let has_heir = fitting.get(1).is_some_and(|(next, _)| next.outcome == rule.outcome);
            is_needed |= decides && !has_heir;
            seen.push(fitting.iter().map(|(rule, _)| rule.name).collect::<Vec<_>>());
        }
        if !is_needed {
            failures.push(format!("{}: {:?} is taken by {seen:?}", rule.name, rule.example));
        }
    }
    assert!(
        failures.is_empty(),
        "an earlier rule takes these examples, or the next gives the same outcome:\n{}",
        failures.join("\n")
    );
}
