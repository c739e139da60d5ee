use std::time::Duration;

use super::Action::*;
use super::{Action, Player};
use crate::check::Options;
use crate::kernel::Puzzle;
use crate::render::colour::width;
use crate::render::{ChosenRun, Colour, Replay};
use crate::solve::{Budget, Solution, Strategy};

/// Wastes its second move, and breaks a rule with its fifth.
const ASTRAY: &str = "Move disk 1 from A to C\nMove disk 1 from C to B\nMove disk 2 from A to C\n\
                      Move disk 1 from B to C\nMove disk 3 from A to C\n";

fn record(text: &str, options: &Options) -> Replay {
    ChosenRun::among(text, options).unwrap().replay
}

fn solved(disks: u32, pegs: u16) -> Replay {
    let puzzle = Puzzle::classic(disks, pegs).unwrap();
    let moves = Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT).unwrap();
    let text: String = moves.map(|it| format!("{} -> {}\n", it.from.0 + 1, it.to.0 + 1)).collect();
    record(&text, &Options::default().disks(disks).pegs(pegs))
}

fn after<'a>(replay: &'a Replay, actions: &[Action]) -> Player<'a> {
    let mut player = Player::new(replay, "moves.txt").unwrap();
    actions.iter().for_each(|&action| player.obey(action));
    player
}

fn picture(player: &Player, columns: usize, rows: usize) -> String {
    let row = |line: &String| format!("{}\n", line.trim_end());
    player.screen(columns, rows, Colour::Plain).iter().map(row).collect::<String>() + "\n"
}

#[test]
fn frames() {
    let (astray, tall) = (record(ASTRAY, &Options::default().disks(3)), solved(40, 6));
    insta::assert_snapshot!(
        [
            picture(&after(&astray, &[]), 80, 16),
            picture(&after(&astray, &[ToWaste]), 80, 16),
            picture(&after(&astray, &[ToFault, Digit('3')]), 80, 16),
            picture(&after(&astray, &[Step(1)]), 36, 16),
            picture(&after(&tall, &[Step(9), ToFault]), 60, 20),
        ]
        .concat()
    );
}

#[test]
fn every_screen_fits_its_window() {
    let wide = record("把盘子从 A 移到 C\n把盘子从 A 移到 C\n", &Options::default().disks(3));
    for replay in [wide, solved(0, 3), solved(7, 3), solved(30, 12)] {
        let player = after(&replay, &[Step(2)]);
        for (columns, rows) in (0..70).step_by(3).flat_map(|c| (0..20).map(move |r| (c, r))) {
            let lines = player.screen(columns, rows, Colour::Ansi);
            assert_eq!(lines.len(), rows);
            assert!(lines.iter().all(|line| width(line) <= columns), "{columns} x {rows}");
        }
    }
}

#[test]
fn seeking_either_way_gives_the_position_after_that_many_moves() {
    let replay = solved(6, 4);
    let mut player = after(&replay, &[]);
    for (step, frame) in [(5, 5), (-2, 3), (isize::MAX, 17), (-6, 11), (isize::MIN, 0)] {
        player.obey(Step(step));
        assert_eq!((player.frame, &player.position), (frame, &replay.position(frame).unwrap()));
    }
}

#[test]
fn a_typed_number_can_be_mended_or_given_up() {
    let replay = solved(5, 3);
    assert_eq!(after(&replay, &[Ask, Digit('1'), Digit('9'), Erase, Digit('2'), Go]).frame, 12);
    assert_eq!(after(&replay, &[&[Digit('9'); 30][..], &[Go]].concat()).frame, 31);
    assert_eq!(after(&replay, &[Step(4), Digit('9'), Step(0), Go]).frame, 4);
}

#[test]
fn playing_keeps_to_its_speed_and_pauses_at_the_end() {
    let replay = solved(5, 3);
    let mut player = after(&replay, &[PlayOrPause, Speed(1)]);
    (0..16).for_each(|_| player.advance(Duration::from_millis(125)));
    assert_eq!((player.frame, player.is_playing()), (1 + 2 * 4, true));
    player.advance(Duration::from_secs(60));
    assert_eq!((player.frame, player.is_playing()), (31, false));
    player.obey(PlayOrPause);
    assert_eq!((player.frame, player.is_playing()), (0, true));
}
