//! Recognises correct solutions to another puzzle than the one that was asked.

use super::mistake::{Fit, Mistake, Suspects};
use super::symptoms::{Symptoms, with_disks};
use crate::findings::DiagnosisKind;
use crate::solve::{Call, Strategy};
use crate::{Move, Peg, Rules};

/// Adds the methods that fit the symptoms, in place of the `right` call.
pub fn suspect(right: &Call, symptoms: &Symptoms, suspects: &mut Suspects) {
    if !symptoms.is_asked_for(right) {
        return;
    }
    let turned = |step: Move| Move { from: step.to, to: step.from, ..step };
    let agreed = symptoms.agreement(right.clone().into_iter().map(turned));
    if let Some(fit) = fit(right, agreed, symptoms) {
        suspects.add(fit, Mistake::reversed_moves);
    }
    let miscounts = symptoms.miscounts(right).into_iter().map(|disks| {
        (with_disks(right, disks), Mistake::wrong_disk_count(disks.into(), right.height().into()))
    });
    for (call, mistake) in miscounts.chain(slow_methods(right, symptoms)) {
        let whole = is_alike(&call, symptoms).then_some(Fit::Whole);
        if let Some(fit) = whole.or_else(|| fit(&call, symptoms.agreement(call.clone()), symptoms))
        {
            suspects.add(fit, || mistake);
        }
    }
}

fn fit(call: &Call, agreed: usize, symptoms: &Symptoms) -> Option<Fit> {
    let is_whole = agreed == symptoms.moves.len() && is_as_long(call, symptoms);
    if is_whole { Some(Fit::Whole) } else { symptoms.beginning(agreed) }
}

fn is_as_long(call: &Call, symptoms: &Symptoms) -> bool {
    symptoms.move_count.is_some_and(|move_count| call.moves() == move_count.into())
}

/// Whether the run legally moves the same disks as the call, in the same order and to the same end.
/// With several spares, that shows the method whichever spare is chosen.
fn is_alike(call: &Call, symptoms: &Symptoms) -> bool {
    if !symptoms.is_all_legal() || !is_as_long(call, symptoms) {
        return false;
    }
    let mut position = symptoms.puzzle.start().clone();
    let mut end = position.placement();
    let Some(moved) = end.get_mut(..call.height() as usize) else { return false };
    moved.fill(call.target());
    let moves_its_disk = |(&made, step): (&Move, Move)| position.play(made).ok() == step.disk;
    end == symptoms.attempt.position().placement()
        && symptoms.moves.iter().zip(call.clone()).all(moves_its_disk)
}

/// The ways to do the right job that take longer, given more than three pegs.
fn slow_methods(right: &Call, symptoms: &Symptoms) -> Vec<(Call, Mistake)> {
    let spares = right.spares();
    let naive = Mistake::naive_split(&format!("all but the {} largest disks", spares.len()));
    let mut methods = vec![(right.clone().under(Strategy::Naive, Rules::Classic), naive)];

    let mut is_used = vec![false; spares.len() + 2];
    for step in symptoms.moves {
        if let Some(is_used) = is_used.get_mut(step.to.index()) {
            *is_used = true;
        }
    }
    let (used, unused): (Vec<Peg>, Vec<Peg>) = spares.iter().partition(|peg| is_used[peg.index()]);
    if let Some(&first) = unused.first()
        && !used.is_empty()
    {
        let more = if unused.len() > 1 { ", among others" } else { "" };
        let mistake = Mistake::new(
            DiagnosisKind::UnusedPeg,
            format!("never uses peg {}{more}", symptoms.name(first)),
            "Every spare peg shortens the solution: check that the recursion is given them all.",
        );
        methods.push((Call::new(0, right.height(), right.source(), used, right.target()), mistake));
    }
    methods.retain(|(call, _)| call.moves() > right.moves());
    methods
}
