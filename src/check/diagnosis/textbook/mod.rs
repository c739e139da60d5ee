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
use self::machine::Machine;
use super::mistake::{Fit, SMALL_SIZES, Suspects};
use super::symptoms::Symptoms;
use crate::findings::DiagnosisKind;
use crate::solve::Call;
use crate::{Disk, Move, Position, Puzzle};

/// Each edit takes a step for every disk before it prints, and no exercise has a taller tower.
const MOST_DISKS: u32 = 200;

/// How much of the transcript a program prints. Greater is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Agreement {
    moves: usize,
    ends_there: bool,
}

/// Adds the edits that fit the symptoms, of the programs that start with this call.
pub fn suspect(task: &Call, symptoms: &Symptoms, suspects: &mut Suspects) {
    let could_fit = symptoms.is_all_kept() || symptoms.beginning(symptoms.moves.len()).is_some();
    if task.height() > MOST_DISKS || !could_fit {
        return;
    }
    let mut machine = Machine::new(symptoms.puzzle.start());
    let programs = programs::solving(task);
    let agreements: Vec<_> =
        programs.iter().map(|right| agreement(&mut machine, right, symptoms)).collect();
    let unedited = agreements.iter().copied().max();
    let (miscounts, is_asked_for) = (symptoms.miscounts(task), symptoms.is_asked_for(task));
    for (right, Agreement { moves, .. }) in programs.iter().zip(agreements) {
        // No edit of a later line can mend the first move that differs.
        machine.run(right).take(moves + 1).for_each(drop);
        edits::for_each(right, &miscounts, is_asked_for, machine.lines_run, |faulty| {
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
                    let fails = |&disks: &u32| !is_asked_for || fails(task, disks, right, faulty);
                    mistake.fails_for = SMALL_SIZES.into_iter().filter(fails).collect();
                }
                mistake.other_goal = (!is_asked_for).then(|| symptoms.name(task.target()));
                mistake
            });
        });
    }
}

/// Whether the faulty program does not solve this size as the right one does.
fn fails(task: &Call, disks: u32, right: &Program, faulty: &Program) -> bool {
    let pegs = task.spares().len() as u16 + 2;
    let routes = |program: &Program| {
        let mut program = program.clone();
        if let Statement::Call(_, size, _) = &mut program.last_mut()?.statement {
            *size = Number::literal(disks.into());
        }
        let start = Position::tower(disks, pegs, task.source()).ok()?;
        let mut machine = Machine::new(&start);
        Some(Vec::from_iter(machine.run(&program).take(1 << disks).map(|it| (it.from, it.to))))
    };
    // Four pegs have several solutions, so other routes prove nothing beyond one disk.
    (pegs == 3 || disks == 1) && routes(faulty) != routes(right)
}

/// What the edits of this kind print, the likeliest first. Those that print a disk 0, or more than
/// `most_moves`, are left out.
pub fn outputs<'a>(
    task: &Call,
    puzzle: &'a Puzzle,
    names: &[String],
    kind: DiagnosisKind,
    most_moves: usize,
) -> impl Iterator<Item = Vec<Move>> + use<'a> {
    let mut edited = Vec::new();
    for right in &programs::solving(task) {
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
        let moves = Vec::from_iter(machine.run(&faulty).take(most_moves));
        let has_real_disks = moves.iter().all(|made| made.disk != Some(Disk::ABSENT));
        (has_real_disks && machine.is_over(&faulty)).then_some(moves)
    })
}

fn agreement(machine: &mut Machine, program: &Program, symptoms: &Symptoms) -> Agreement {
    // A disk 0 may be the program's way to count, or the edit's doing.
    let numbers = symptoms.attempt.disk_numbers;
    let shifts = 0..=i64::from(numbers.first == 0 && !numbers.largest_first);
    let with_shift = |shift: i64| {
        machine.disk_shift = shift;
        let moves = symptoms.agreement(machine.run(program));
        Agreement { moves, ends_there: moves == symptoms.moves.len() && machine.is_over(program) }
    };
    shifts.map(with_shift).max().unwrap_or_default()
}
