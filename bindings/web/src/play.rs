//! Playing by hand. The script keeps the moves, each as `from * pegs + to`, and sends them all.

use hanoi_check::write::{self, Form, Stated};
use hanoi_check::{Budget, Game, Goal, Move, Options, Peg, Position, Puzzle, Violation};
use serde_json::{Value, json};

use crate::Settings;
use crate::failure::Failure;

const USUAL_DISKS: u32 = 3;
/// A search that ends before the player has noticed it.
const BUDGET: Budget = Budget(1 << 18);

/// The settings that state just this puzzle.
pub fn settings(puzzle: &Puzzle, names: &[String]) -> Settings {
    let stacks = |position: &Position| json!(position.stacks()).to_string();
    let goal = match puzzle.goal() {
        Goal::Position(goal) => ("goal", stacks(goal)),
        _ => ("to", "any".into()),
    };
    let mut settings =
        vec![("start", stacks(puzzle.start())), goal, ("rules", puzzle.rules().name().into())];
    // A peg that the transcript never named has only its place.
    if !names.iter().any(|name| name.starts_with('@') || name.contains(',')) {
        settings.push(("labels", names.join(",")));
    }
    settings.into_iter().map(|(name, text)| (name.into(), text)).collect()
}

/// The game after these moves, up to the first that is illegal.
pub fn state(options: Options, routes: &[u32]) -> Result<Value, Failure> {
    let (stated, game, refusal) = played(options, routes)?;
    let goal = game.puzzle().goal().position();
    let pegs = |position: &Position| Vec::from_iter(position.placement().iter().map(|peg| peg.0));
    Ok(json!({
        "setting": {
            "names": stated.names(),
            "start": pegs(game.position()),
            "goal": goal.and_then(Position::tower_peg).map(|peg| peg.0),
        },
        "goal": goal.map(Position::stacks),
        "moves": game.moves().len(),
        "refusal": refusal.map(|violation| violation.to_string()),
        "solved": game.is_solved(),
        "left": game.moves_to_goal(BUDGET).map(|left| left.to_string()),
        "fewest": Game::new(game.puzzle().clone()).moves_to_goal(BUDGET).map(|it| it.to_string()),
        "hint": game.hint(BUDGET).map(|hint| [hint.from.0, hint.to.0]),
    }))
}

pub fn transcript(options: Options, routes: &[u32]) -> Result<Value, Failure> {
    let (stated, game, _) = played(options, routes)?;
    let (mut form, mut text) = (Form::default(), Vec::new());
    form.header = true;
    write::transcript(&stated, game.moves(), &form, &mut text)?;
    Ok(String::from_utf8(text)?.into())
}

fn played(
    Options { mut setup, .. }: Options,
    routes: &[u32],
) -> Result<(Stated, Game, Option<Violation>), Failure> {
    if setup.start.is_none() && setup.goal.is_none() {
        setup.disks = vec![setup.disks.last().copied().unwrap_or(USUAL_DISKS)];
    }
    let stated = Stated::new(&setup, Default::default())?;
    let (mut game, pegs) = (Game::new(stated.puzzle().clone()), u32::from(stated.puzzle().pegs()));
    let decode = |route: u32| Move::new(Peg((route / pegs) as u16), Peg((route % pegs) as u16));
    let refusal = routes.iter().find_map(|&route| game.play(decode(route)).err());
    Ok((stated, game, refusal))
}
