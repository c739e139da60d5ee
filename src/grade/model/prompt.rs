//! Writes a task's prompt.

use crate::kernel::{Goal, Position, Puzzle, Rules};
use crate::placeholders::filled;

const BUILT_IN: &str = "\
Here is a Tower of Hanoi puzzle. Its pegs are called {labels}. It has {disks} disk(s), numbered by \
size from 1, the smallest.

Each peg is listed with its disks from the bottom up.
Start: {start}
Goal: {goal}

A move takes the top disk off one peg and puts it on another. No disk may ever lie on a smaller \
one. {rules}

Reach the goal in as few moves as you can. End your reply with every move, in order, in this form:
moves = [[disk, from, to], ...]";

/// Refuses a template that would not tell the model its puzzle. `are_towers` is about the start
/// and the goal.
pub fn validate(template: &str, are_towers: [bool; 2]) -> Result<(), String> {
    let ends = [("{from}", "{start}"), ("{to}", "{goal}")];
    for (is_tower, (peg, position)) in are_towers.into_iter().zip(ends) {
        if !is_tower && (template.contains(peg) || !template.contains(position)) {
            return Err(format!(
                "the prompt needs {position} in place of {peg}, since that is not always a tower"
            ));
        }
    }
    if !template.contains("{disks}") && !template.contains("{start}") {
        return Err(
            "the prompt needs {disks} or {start}, or it is the same for every puzzle".into()
        );
    }
    Ok(())
}

/// The template, or else the built-in prompt, filled in for a puzzle whose pegs have these names.
pub fn write(template: Option<&str>, puzzle: &Puzzle, names: &[String]) -> String {
    let peg = |tower: &Position| tower.tower_peg().map_or("", |peg| &names[peg.index()]).to_owned();
    let board = |position: &Position| {
        let pegs = names.iter().zip(position.stacks());
        Vec::from_iter(pegs.map(|(name, disks)| format!("peg {name}: {disks:?}"))).join("; ")
    };
    let (goal, to) = match puzzle.goal() {
        Goal::Position(goal) => (board(goal), peg(goal)),
        _ => ("all the disks on any one other peg".into(), "any other peg".into()),
    };
    let rules = match puzzle.rules() {
        Rules::Adjacent => "A disk may only go to a neighbouring peg.",
        Rules::Cyclic => "A disk may only go to the next peg, and from the last peg to the first.",
        _ => "A disk may go from any peg to any other.",
    };
    let values = [
        ("{disks}", puzzle.disks().to_string()),
        ("{pegs}", puzzle.pegs().to_string()),
        ("{labels}", names.join(", ")),
        ("{start}", board(puzzle.start())),
        ("{goal}", goal),
        ("{from}", peg(puzzle.start())),
        ("{to}", to),
        ("{rules}", rules.into()),
    ];
    let built_in = BUILT_IN.replace("(s)", if puzzle.disks() == 1 { "" } else { "s" });
    filled(template.unwrap_or(&built_in), &values)
}
