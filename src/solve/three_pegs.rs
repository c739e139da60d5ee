//! Shortest paths between any two positions on three pegs, under every rule.
//!
//! A disk can move only while all smaller ones stand in a tower on the third peg. A shortest path
//! is therefore a few *legs* for each disk, each leg a single disk or a whole tower.
//!
//! The largest disk that is out of place goes to its peg directly, or with a stop on the third. The
//! stop can win even under the classic rules: `AAB` to `BBA` takes 5 moves with it and 7 without.

use num_bigint::BigUint;

use super::tower_cost::{self, Tower};
use super::{Call, Strategy};
use crate::{Peg, Rules};

/// A shortest path, or a candidate for one, between two placements of the same disks.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    rules: Rules,
    start: &'a [Peg],
    goal: &'a [Peg],
    /// Whether the largest disk stops on the third peg. That can pay even when it need not.
    stops_over: bool,
}

impl<'a> Path<'a> {
    /// One or two paths, of which one is a shortest.
    pub(super) fn candidates(
        rules: Rules,
        start: &'a [Peg],
        goal: &'a [Peg],
    ) -> impl Iterator<Item = Self> {
        let disks = start.iter().zip(goal).rposition(|(a, b)| a != b).map_or(0, |last| last + 1);
        let (start, goal) = (&start[..disks], &goal[..disks]);
        let allows = move |from, to| rules.allows(from, to, 3);
        let is_open = move |&stops_over: &bool| match start.last().zip(goal.last()) {
            Some((&a, &b)) if stops_over => allows(a, third(a, b)) && allows(third(a, b), b),
            Some((&a, &b)) => allows(a, b),
            None => !stops_over,
        };
        let path = move |stops_over| Self { rules, start, goal, stops_over };
        [false, true].into_iter().filter(is_open).map(path)
    }

    pub(super) fn moves(self) -> BigUint {
        let mut towers = Vec::new();
        self.visit(|_, leg| towers.push(leg.tower(self.rules)));
        tower_cost::of_all(self.rules, &towers)
    }

    /// The same number without allocating, unless a tall tower has to move.
    pub(super) fn few_moves(self) -> Option<u128> {
        let mut sum = Some(0);
        self.visit(|_, leg| {
            sum = sum
                .and_then(|sum| Some(sum + tower_cost::of_low(self.rules, leg.tower(self.rules))?));
        });
        sum
    }

    /// The legs, first to last.
    pub(super) fn calls(self) -> Vec<Call> {
        let (mut calls, mut onward) = (Vec::new(), Vec::new());
        self.visit(|order, Leg { above, height, from, to }| {
            let call = Call::new(above, height, from, vec![third(from, to)], to);
            let call = call.under(Strategy::FrameStewart, self.rules);
            match order {
                Order::LastFirst => calls.push(call),
                Order::FirstFirst => onward.push(call),
            }
        });
        calls.reverse();
        calls.append(&mut onward);
        calls
    }

    /// Visits the legs from the largest disk's move outwards: back to the start, on to the goal.
    fn visit(self, mut visit: impl FnMut(Order, Leg)) {
        let (Some((&from, start)), Some((&to, goal))) =
            (self.start.split_last(), self.goal.split_last())
        else {
            return;
        };
        let smaller = start.len() as u32;
        let (before, after) =
            cross(smaller, from, to, self.stops_over, &mut |leg| visit(Order::FirstFirst, leg));
        let allows = |from, to| self.rules.allows(from, to, 3);
        // Gathering disks is scattering them backwards in time, with every route reversed.
        let backwards = |from, to| allows(to, from);
        scatter(before, start, backwards, |leg| visit(Order::LastFirst, leg.reversed()));
        scatter(after, goal, allows, |leg| visit(Order::FirstFirst, leg));
    }
}

enum Order {
    FirstFirst,
    LastFirst,
}

/// The passage of `height` disks, the next in size after the `above` smallest.
#[derive(Clone, Copy)]
struct Leg {
    above: u32,
    height: u32,
    from: Peg,
    to: Peg,
}

impl Leg {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    fn tower(self, rules: Rules) -> Tower {
        (self.height, rules.allows(self.from, self.to, 3))
    }
}

/// Takes one disk across. Returns where the `smaller` ones must stand before, and stand after.
fn cross(
    smaller: u32,
    from: Peg,
    to: Peg,
    stops_over: bool,
    visit: &mut impl FnMut(Leg),
) -> (Peg, Peg) {
    let (step, via) = (|from, to| Leg { above: smaller, height: 1, from, to }, third(from, to));
    if stops_over {
        visit(step(from, via));
        visit(Leg { above: 0, height: smaller, from: to, to: from });
        visit(step(via, to));
        (to, from)
    } else {
        visit(step(from, to));
        (via, via)
    }
}

/// Visits the legs that lead from a tower to `goal`, in order.
fn scatter(
    mut tower: Peg,
    goal: &[Peg],
    allows: impl Fn(Peg, Peg) -> bool,
    mut visit: impl FnMut(Leg),
) {
    for (smaller, &to) in (0..goal.len() as u32).zip(goal).rev() {
        if to != tower {
            let stops_over = !allows(tower, to);
            let aside = if stops_over { to } else { third(tower, to) };
            visit(Leg { above: 0, height: smaller, from: tower, to: aside });
            (_, tower) = cross(smaller, tower, to, stops_over, &mut visit);
        }
    }
}

fn third(a: Peg, b: Peg) -> Peg {
    Peg(3 - a.0 - b.0)
}
