//! A planner's steps, which say what a disk leaves and what it lands on: `(move d1 d2 peg3)`.

use super::candidate::Candidate;
use super::sample::Sample;
use crate::text::{Dialect, Kind, Phrase, Sense, Token};
use crate::transcript::layout::{Layout, Part, Role, SlotClass, Wording};

pub fn candidate(sample: &Sample) -> Option<Candidate> {
    let first_step = sample.raw_lines().find_map(disk_prefix)?;
    let dialect =
        Dialect { disk_prefix: Some(first_step.text.clone()), ..sample.base.dialect.clone() };
    // With only pegs for places, the usual tables serve.
    let wording = sample.lines(&dialect).iter().find_map(wording_with_support)?;
    Some(Candidate::new(sample, Layout { wordings: vec![wording], dialect, ..sample.base.clone() }))
}

/// The `d` in a line such as `move d1 d2 peg3`, where it starts the names of two disks.
fn disk_prefix(line: &[Token]) -> Option<&Token> {
    let objects = line.array_windows().filter(|[name, number]| name.is_numbered_by(number));
    let mut prefixes = objects.map(|[name, _]| name);
    let disk = prefixes.next()?;
    let is_disk = disk.means(Sense::DISK) || disk.text == "d";
    if is_disk && prefixes.any(|other| other.text == disk.text) { Some(disk) } else { None }
}

/// The wording of a line that ends in a disk and two places, one of which is a disk too.
fn wording_with_support(line: &Phrase) -> Option<Wording> {
    let tokens = line.body();
    let at = tokens.iter().position(|token| token.means(Sense::SUPPORT))?;
    let [_, from, to, cost @ ..] = &tokens[at..] else { return None };
    let verb = tokens[..at].last().filter(|verb| verb.kind == Kind::Word)?;
    let has_support = from.means(Sense::SUPPORT) || to.means(Sense::SUPPORT);
    if !(from.is_slot() && to.is_slot() && has_support) || cost.len() > 1 {
        return None;
    }
    let slot = |role, class| Part::Slot { role, class, gap: None };
    let parts = vec![
        Part::Fixed(verb.clone()),
        slot(Role::Disk, SlotClass::Number),
        slot(Role::From, SlotClass::LabelOrNumber),
        slot(Role::To, SlotClass::LabelOrNumber),
    ];
    let tail = cost.iter().map(|_| slot(Role::Other, SlotClass::Number)).collect();
    Some(Wording { parts, tail, ..Wording::default() })
}
