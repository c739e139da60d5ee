//! The textbook programs, and what each prints with one edit.
//!
//! The [`programs`] are data, in a small [`language`]. From those, [`edits`] derives every mistake,
//! and the [`machine`] runs it. One that fits is put into [`words`], and shown as a [`listing`].

mod edits;
mod language;
mod listing;
mod machine;
mod programs;
#[cfg(test)]
mod tests;
mod words;

use self::language::{Number, Program, Statement};
use self::machine::{Machine, Printed};
use super::assignment::Assignment;
use super::mistake::{Fit, SMALL_SIZES, Suspects};
use super::symptoms::Symptoms;
use crate::findings::DiagnosisKind;
use crate::{Disk, Move, Position, Puzzle};

/// Each edit takes a step for every disk before it prints, and no exercise has a taller tower.
const MOST_DISKS: u32 = 200;

/// How much of the transcript a program prints. Greater is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Agreement {
    moves: usize,
    ends_there: bool,
}

/// Adds the edits that fit the symptoms.
pub fn suspect(assignment: &Assignment, symptoms: &Symptoms, suspects: &mut Suspects) {
    let could_fit = symptoms.is_all_kept() || symptoms.beginning(symptoms.moves.len()).is_some();
    if assignment.disks > MOST_DISKS || !could_fit {
        return;
    }
    let mut machine = Machine::new(symptoms.puzzle.start());
    let programs = programs::solving(assignment);
    let agreements: Vec<_> =
        programs.iter().map(|right| agreement(&mut machine, right, symptoms)).collect();
    let unedited = agreements.iter().copied().max();
    let miscounts = assignment.miscounts(symptoms.claimed);
    for (right, Agreement { moves, .. }) in programs.iter().zip(agreements) {
        // No edit of a later line can mend the first move that differs.
        machine.run(right).take(moves + 1).for_each(drop);
        edits::for_each(right, &miscounts, assignment.is_asked_for, machine.lines_run, |faulty| {
            let agreement = agreement(&mut machine, faulty, symptoms);
            // An edit is only to blame for what the right program would not have printed.
            if Some(agreement) <= unedited {
                return;
            }
            let is_whole = agreement.ends_there && symptoms.is_all_kept();
            let fit = if is_whole { Some(Fit::Whole) } else { symptoms.beginning(agreement.moves) };
            let Some(fit) = fit else { return };
            suspects.add(fit, || {
                let mut mistake = words::describe(right, faulty, symptoms.names);
                mistake.program = Some(listing::pseudo_code(right, faulty, symptoms.names));
                if mistake.kind != DiagnosisKind::WrongDiskCount {
                    mistake.fails_for = failing_sizes(assignment, right, faulty);
                }
                if !assignment.is_asked_for {
                    mistake.other_goal = Some(symptoms.name(assignment.target));
                }
                mistake
            });
        });
    }
}

/// The small sizes for which the faulty program does not solve the puzzle as the right one does.
fn failing_sizes(assignment: &Assignment, right: &Program, faulty: &Program) -> Vec<u32> {
    let routes = |program: &Program, disks: u32| {
        let mut program = program.clone();
        if let Statement::Call(_, size, _) = &mut program.last_mut()?.statement {
            *size = Number::literal(disks.into());
        }
        let start = Position::tower(disks, assignment.pegs, assignment.source).ok()?;
        let mut machine = Machine::new(&start);
        Some(Vec::from_iter(machine.run(&program).take(1 << disks).map(|it| (it.from, it.to))))
    };
    // Four pegs have several solutions, so other routes prove nothing beyond one disk.
    let fails = |&disks: &u32| {
        !assignment.is_asked_for
            || ((assignment.pegs == 3 || disks == 1)
                && routes(faulty, disks) != routes(right, disks))
    };
    SMALL_SIZES.into_iter().filter(fails).collect()
}

/// What the edits of this kind print, the likeliest first. Those that print a disk 0, or more than
/// `most_moves`, are left out.
pub fn outputs<'a>(
    assignment: &Assignment,
    puzzle: &'a Puzzle,
    names: &[String],
    kind: DiagnosisKind,
    most_moves: usize,
) -> impl Iterator<Item = Vec<Move>> + use<'a> {
    let mut edited = Vec::new();
    for right in &programs::solving(assignment) {
        edits::for_each(right, &[], true, edits::ALL_LINES, |faulty| {
            let mistake = words::describe(right, faulty, names);
            if mistake.kind == kind {
                edited.push((mistake.likelihood, faulty.clone()));
            }
        });
    }
    edited.sort_by_key(|&(likelihood, _)| likelihood);
    let mut machine = Machine::new(puzzle.start());
    edited.into_iter().filter_map(move |(_, faulty)| {
        let as_move = |Printed { disk, from, to }| {
            Some(Move::new(from, to).with_disk(Disk::new(disk.try_into().ok()?)?))
        };
        let moves: Option<Vec<_>> = machine.run(&faulty).take(most_moves).map(as_move).collect();
        moves.filter(|_| machine.is_over(&faulty))
    })
}

fn agreement(machine: &mut Machine, program: &Program, symptoms: &Symptoms) -> Agreement {
    // A disk 0 may be the program's way to count, or the edit's doing.
    let numbers = symptoms.attempt.disk_numbers;
    let shifts = 0..=i64::from(numbers.first == 0 && !numbers.largest_first);
    let with_shift = |shift: i64| {
        let as_read = |Printed { disk, from, to }| {
            let disk = u32::try_from(disk + shift).ok().and_then(Disk::new);
            Move::new(from, to).with_disk(disk.unwrap_or(Disk::ABSENT))
        };
        let moves = symptoms.agreement(machine.run(program).map(as_read));
        Agreement { moves, ends_there: moves == symptoms.moves.len() && machine.is_over(program) }
    };
    shifts.map(with_shift).max().unwrap_or_default()
}
