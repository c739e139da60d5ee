//! A shortcut for short texts, for which learning the wording takes longer than all the rest.

use super::options::Options;
use super::report::{Report, Verdict};
use super::verdict::check_moves_with;
use crate::kernel::{Disk, Move, Peg};
use crate::setup::Setup;

/// What comes before a line's source peg, and between its pegs. After "Move disk 1" if it starts
/// with a space.
const WORDINGS: [(&str, &str); 6] = [
    ("", " --> "),
    ("", " -> "),
    (" from ", " to "),
    (" from peg ", " to peg "),
    (" from Peg ", " to Peg "),
    (" from rod ", " to rod "),
];

/// The report that [`check`](crate::check()) gives, if the text is a shortest solution in one of a
/// few textbook wordings and nothing else, and the options state only its size. Otherwise `None`.
pub fn check_plain(text: &str, options: &Options) -> Option<Report> {
    let Options { setup, reading, .. } = options;
    let has_only_size = matches!(setup.disks[..], [disks] if disks > 1)
        && *setup == Setup { disks: setup.disks.clone(), ..Setup::default() };
    if !has_only_size || *reading != Default::default() || options.encoding.is_some() {
        return None;
    }
    let (wording, first_label) = WORDINGS.into_iter().find_map(|wording| {
        let (_, [source, _], _) = first_move(text.as_bytes(), wording)?;
        b"A01".contains(&source).then_some((wording, source))
    })?;
    let mut rest = text.as_bytes();
    let moves = std::iter::from_fn(|| {
        let (disk, labels, after) = first_move(rest, wording)?;
        let [from, to] = labels.map(|label| Peg(label.wrapping_sub(first_label).into()));
        rest = after;
        Some(Move { from, to, disk })
    });
    let names =
        |pegs| (first_label..).take(usize::from(pegs)).map(|it| char::from(it).into()).collect();
    let options = Options { skip_diagnosis: true, ..options.clone() };
    options.validate().ok()?;
    let report = check_moves_with(&setup.stated(names).ok()?, moves, &options);
    (rest.is_empty() && report.verdict == Verdict::Optimal).then_some(report)
}

/// The disk and the two labels of the first line, and the text after that line.
fn first_move<'a>(
    mut text: &'a [u8],
    (before, between): (&str, &str),
) -> Option<(Option<Disk>, [u8; 2], &'a [u8])> {
    let mut disk = None;
    if !before.is_empty() {
        let (after, number) =
            nom::character::complete::u32::<_, ()>(text.strip_prefix(b"Move disk ")?).ok()?;
        (text, disk) = (after.strip_prefix(before.as_bytes())?, Some(Disk::new(number)?));
    }
    let (&source, text) = text.split_first()?;
    let (&target, text) = text.strip_prefix(between.as_bytes())?.split_first()?;
    Some((disk, [source, target], if text.is_empty() { text } else { text.strip_prefix(b"\n")? }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Puzzle, Solution, Strategy, check};

    #[test]
    fn it_gives_the_readers_report_or_none() {
        let cases = WORDINGS.into_iter().flat_map(|wording| b"A01".map(|first| (wording, first)));
        for (((before, between), first), disks) in cases.flat_map(|it| [2, 3, 8].map(|n| (it, n))) {
            let label = |peg: Peg| char::from(first + peg.0 as u8);
            let line = |Move { from, to, disk }| {
                let subject = if before.is_empty() {
                    String::new()
                } else {
                    format!("Move {}", disk.unwrap())
                };
                format!("{subject}{before}{}{between}{}\n", label(from), label(to))
            };
            let puzzle = Puzzle::classic(disks, 3).unwrap();
            let solution = Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT).unwrap();
            let (text, options) =
                (solution.map(line).collect::<String>(), Options::default().disks(disks));
            let json = |report: &Report| serde_json::to_string(report).unwrap();
            let read = check(text.as_str(), &options).unwrap();
            assert_eq!(json(&check_plain(&text, &options).unwrap()), json(&read[0]), "{text}");
            for other in [text.repeat(2), format!("{text}Oops"), text.replacen('\n', " ", 1)] {
                assert!(check_plain(&other, &options).is_none(), "{other}");
            }
        }
    }
}
