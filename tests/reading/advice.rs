//! A remedy that is offered must work.

use hanoi_check::{FaultKind, OptionName, Remedy, Verdict, check};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::library::{TWO, expect, kinds, options, report};
use crate::model::textbook;
use crate::write::lines;

/// Each `--pattern` that a refusal offers.
fn advice(settings: &str, text: &str) -> Vec<String> {
    let fault = report(settings, text).fault.unwrap();
    assert_eq!(fault.kind, FaultKind::Ambiguous, "{}", fault.message);
    let patterns =
        fault.message.split("--pattern '").skip(1).map(|rest| rest.split('\'').next().unwrap());
    patterns.map(|pattern| format!("{settings} pattern={}", pattern.replace(' ', "~"))).collect()
}

#[test]
fn one_of_the_readings_that_a_refusal_offers_is_right() {
    for (line, labels) in [
        ("{f} {v} {t}", "A,B,C"),
        ("{f} {t} {v}", "A,B,C"),
        ("Move 3 from {f} to {t}", "A,B,C"),
        ("vie {t} ottaa {f}", "A,B,C"),
    ] {
        let text = lines(line, labels, &textbook(3, 0, 1, 2)).join("\n");
        let verdicts: Vec<_> =
            advice("n=3", &text).iter().map(|settings| report(settings, &text).verdict).collect();
        assert!(
            verdicts.len() > 1 && verdicts.contains(&Verdict::Optimal),
            "{text}\n{:?}",
            advice("n=3", &text)
        );
    }
}

#[test]
fn the_true_pattern_is_offered_under_other_rules() {
    let text = "1 1 2\n1 2 3\n";
    let offered = advice("n=1 rules=adjacent", text);
    assert!(offered.iter().any(|settings| report(settings, text).passed), "{offered:?}");
}

#[test]
fn a_route_after_a_title_is_settled_either_way() {
    expect(&advice("n=1", "Target: A --> C\n")[0], "Target: A --> C\n", "optimal 1");
    assert_eq!(kinds(&report("n=2", &format!("Opgave: {TWO}")).assumptions), ["glued-prompt"]);
}

#[test]
fn a_solution_for_other_ends_fails_and_says_what_accepts_it() {
    for (ends, verdict, kind, remedy) in [
        ([0, 2, 1], Verdict::Unsolved, "default-goal", "to accept B, pass --to B"),
        ([1, 0, 2], Verdict::Illegal, "default-start", "to accept it, pass --from B --to C"),
        ([2, 1, 0], Verdict::Illegal, "default-start", "to accept it, pass --from C --to A"),
    ] {
        let [from, via, to] = ends;
        let text = lines("{f} -> {t}\n", "A,B,C", &textbook(3, from, via, to)).concat();
        let report = report("n=3", &text);
        assert_eq!((report.verdict, kinds(&report.assumptions)), (verdict, vec![kind.into()]));
        let note = &report.assumptions[0];
        assert!(note.message.starts_with("this is a perfect solution"), "{}", note.message);
        assert_eq!(note.remedies[0].to_string(), remedy);

        let mut accepting = options("n=3");
        accepting.apply(&note.remedies[0]).unwrap();
        assert!(check(text.as_str(), &accepting).unwrap()[0].passed);
    }
}

#[test]
fn an_end_that_was_stated_is_not_called_assumed() {
    let to_b = "A -> C\nA -> B\nC -> B\n";
    assert!(report("n=2 to=C", to_b).assumptions.is_empty());
    assert!(report("n=2 from=A", "B -> A\nB -> C\nA -> C\n").assumptions.is_empty());
    assert!(report("n=2 to=C", "B -> C\nB -> A\nC -> A\n").assumptions.is_empty());
    let longer = report("n=1", "A -> C\nC -> B\n").assumptions.remove(0).message;
    assert!(longer.starts_with("this is a legal solution to B"), "{longer}");
}

#[test]
fn text_that_is_not_utf8_and_cannot_be_read_gets_the_hint() {
    let offers_encoding = |text: &[u8]| {
        let remedies = check(text, &options("n=2")).unwrap().remove(0).fault.unwrap().remedies;
        remedies.iter().any(|remedy| remedy.settings[0].option == OptionName::Encoding)
    };
    assert!(offers_encoding(b"\xb4\xd3\xbc\xd7\n"));
    assert!(!offers_encoding("从甲\n".as_bytes()));
}

/// A line with the source before the target, other fields anywhere, and words that say nothing.
fn unexplained_line() -> impl Strategy<Value = String> {
    let fields = subsequence(vec!["{v}", "{d}", "{s}", "3"], 0..=2)
        .prop_map(|extra| [extra, vec!["{peg}", "{peg}"]].concat())
        .prop_shuffle();
    let links = prop::collection::vec(select(&[" ", " ", ", ", " vie ", " ota ", ": "][..]), 4);
    (fields, links).prop_map(|(fields, links)| {
        let rest = fields[1..].iter().zip(links).flat_map(|(field, link)| [link, field]);
        let line = fields[0].to_owned() + &rest.collect::<String>();
        line.replacen("{peg}", "{f}", 1).replace("{peg}", "{t}")
    })
}

fn gives_patterns(remedy: &Remedy) -> bool {
    remedy.settings.iter().all(|it| it.option == OptionName::Pattern && it.value.is_some())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn offered_patterns_read_every_move_and_one_of_them_is_right(
        disks in 3..=4_u32,
        line in unexplained_line(),
        labels in select(&["A,B,C", "1,2,3", "0,1,2"][..]),
        head in select(&["", "Tower of Hanoi\n", "How many disks?\n"][..]),
    ) {
        let text = head.to_owned() + &lines(&line, labels, &textbook(disks, 0, 1, 2)).join("\n");
        let stated = options(&format!("n={disks} explain"));
        let fault = check(text.as_str(), &stated).unwrap().remove(0).fault;
        let mut remedies = fault.map(|fault| fault.remedies).unwrap_or_default();
        remedies.retain(gives_patterns);

        let mut verdicts = Vec::new();
        for remedy in &remedies {
            let mut mended = stated.clone();
            mended.apply(remedy).unwrap();
            let report = check(text.as_str(), &mended).unwrap().remove(0);
            prop_assert_eq!(report.skipped_lines, head.lines().count() as u64, "{}", remedy);
            // A remedy with a condition claims nothing where that does not hold.
            if remedy.when.is_none() {
                verdicts.push(report.verdict);
            }
        }
        prop_assert!(
            verdicts.is_empty() || verdicts.contains(&Verdict::Optimal),
            "{remedies:?} give {verdicts:?} for\n{text}"
        );
    }
}
