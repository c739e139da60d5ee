use super::*;
use crate::transcript::rule::assert_each_rule_is_needed;

#[test]
fn each_rule_decides_its_example() {
    assert_each_rule_is_needed(REGION_RULES, |example| {
        let start = Start::new(example.as_bytes(), b"Got:\ndef go():", false, true);
        vec![REGION_RULES.iter().map(|rule| (rule.applies)(&start).is_some()).collect()]
    });
}

/// The text that is left when the regions are taken out.
fn output(text: &str) -> String {
    let in_source = text.lines().any(|line| is_source_code(line.as_bytes()));
    let (mut regions, mut rest, mut kept) = (Regions::default(), text, String::new());
    while !rest.is_empty() {
        let is_mid_line = !text[..text.len() - rest.len()].ends_with('\n') && rest != text;
        let (is_kept, length) = match regions.step(rest.as_bytes(), is_mid_line, in_source) {
            RegionMatch::Output => (true, first_line(rest.as_bytes()).1),
            RegionMatch::OutputUpTo { at, .. } => (true, at),
            RegionMatch::Region { length, .. } => (false, length),
        };
        if is_kept {
            kept += &rest[..length];
        }
        rest = &rest[length..];
    }
    kept
}

/// Each file has a text and, after a marker, what is left of it. Without the marker, all is left.
#[test]
fn only_the_output_is_left() {
    for file in std::fs::read_dir("tests/reading/regions").unwrap() {
        let path = file.unwrap().path();
        let case = std::fs::read_to_string(&path).unwrap();
        let (text, left) = case.split_once("--- output ---\n").unwrap_or((&case, &case));
        assert_eq!(output(text).trim_end_matches('\n'), left.trim_end_matches('\n'), "{path:?}");
    }
}
