use super::*;
use crate::findings::PseudoCode;
use crate::solve::formula_minimum;
use crate::{Peg, Referee};

fn right_programs(puzzle: &Puzzle) -> Vec<Program> {
    programs::solving(&Call::solving(puzzle).unwrap())
}

fn names() -> [String; 4] {
    ["A", "B", "Ç", "D"].map(String::from)
}

#[test]
fn every_right_program_is_optimal() {
    for (pegs, count) in [(3, 5), (4, 16)] {
        for disks in 1..=12 {
            let puzzle = Puzzle::classic(disks, pegs).unwrap();
            let programs = right_programs(&puzzle);
            assert_eq!(programs.len(), count);
            for program in programs {
                let mut referee = Referee::new(puzzle.clone());
                let mut machine = Machine::new(puzzle.start());
                assert!(machine.run(&program).all(|made| referee.play(made).is_ok()));
                assert!(machine.is_over(&program));
                let moves = referee.solved().unwrap().moves();
                assert_eq!(formula_minimum(&puzzle).unwrap().moves, moves.into());
            }
        }
    }
}

fn mended(code: &PseudoCode) -> Vec<String> {
    let lines = code.marked_lines().into_iter().map(|line| {
        format!("{}{}{}", line.before, line.wrong.map_or("", |piece| &piece.fix), line.after)
    });
    lines.filter(|line| !line.trim().is_empty()).collect()
}

#[test]
fn every_edit_is_marked_and_its_fix_gives_the_right_program() {
    for pegs in [3, 4] {
        for right in right_programs(&Puzzle::classic(5, pegs).unwrap()) {
            let (wanted, mut edits) = (listing::pseudo_code(&right, &right, &names()), 0);
            assert_eq!(wanted.wrong, []);
            edits::for_each(&right, &[4, 6], true, edits::ALL_LINES, |faulty| {
                let code = listing::pseudo_code(&right, faulty, &names());
                assert!(!code.wrong.is_empty() && code.wrong.iter().all(|it| it.text != it.fix));
                assert_eq!(mended(&code), wanted.lines, "{code:?}");
                assert!(!words::describe(&right, faulty, &names()).summary.is_empty());
                edits += 1;
            });
            assert!(edits > 40, "{edits}");
        }
    }
}

#[test]
fn a_program_that_goes_on_in_silence_is_given_up_and_has_not_ended() {
    let puzzle = Puzzle::classic(60, 3).unwrap();
    let mut program = right_programs(&puzzle).remove(0);
    program.retain(|line| !matches!(line.statement, language::Statement::Print(..)));
    let mut machine = Machine::new(puzzle.start());
    assert_eq!(machine.run(&program).next(), None);
    assert!(!machine.is_over(&program));
}

#[test]
fn the_loop_makes_no_move_between_two_empty_pegs() {
    let puzzle = Puzzle::classic(1, 3).unwrap();
    let start = crate::Position::tower(1, 3, Peg(1)).unwrap();
    let iteration = right_programs(&puzzle).pop().unwrap();
    assert_eq!(Machine::new(&start).run(&iteration).next(), None);
}
