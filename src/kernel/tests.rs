//! Batches and stretches against the same moves one by one, exhaustively on small boards.

use super::{Disk, Goal, Move, Peg, Position, Puzzle, Referee, Rules};

/// A referee at every position of 1 to 3 disks on three pegs and 2 on four, under each of the rules.
fn referees() -> Vec<Referee> {
    let mut referees = Vec::new();
    for (disks, pegs) in [(1, 3), (2, 3), (3, 3), (2, 4_u16)] {
        for code in 0..pegs.pow(disks) {
            let placement: Vec<_> =
                (0..disks).map(|disk| Peg(code / pegs.pow(disk) % pegs)).collect();
            for rules in [Rules::Classic, Rules::Adjacent, Rules::Cyclic] {
                let start = Position::new(pegs, &placement).unwrap();
                referees
                    .push(Referee::new(Puzzle::new(start, Goal::AnyOtherTower, rules).unwrap()));
            }
        }
    }
    referees
}

/// Every sequence of up to `length` moves among pegs 0 to 3, of which only the last may be illegal.
fn sequences(referee: &Referee, length: usize) -> Vec<Vec<Move>> {
    let mut found = vec![Vec::new()];
    if length == 0 {
        return found;
    }
    for claim in (0..16).map(|route| Move::new(Peg(route / 4), Peg(route % 4))) {
        let mut after = referee.clone();
        let left = if after.play(claim).is_ok() { length - 1 } else { 0 };
        let rests = sequences(&after, left);
        found.extend(rests.iter().map(|rest| [&[claim], &rest[..]].concat()));
    }
    found
}

/// The referee after each move has been played alone, up to one that is illegal or too large.
fn singly(start: &Referee, largest: u32, claims: &[Move]) -> Referee {
    let mut referee = start.clone();
    for &claim in claims {
        let mut after = referee.clone();
        match after.play(claim) {
            Ok(disk) if disk.number() <= largest => referee = after,
            _ => break,
        }
    }
    referee
}

fn state(referee: &Referee) -> (u64, &Position) {
    (referee.moves(), referee.position())
}

#[test]
fn a_batch_or_a_stretch_is_played_as_single_moves_are() {
    for start in referees() {
        for claims in sequences(&start, 2) {
            let (mut referee, expected) = (start.clone(), singly(&start, u32::MAX, &claims));
            assert_eq!(referee.play_while_legal(&claims) as u64, expected.moves());
            assert_eq!(state(&referee), state(&expected));
            for small_disks in 0..=4 {
                let (mut referee, expected) = (start.clone(), singly(&start, small_disks, &claims));
                let stretch = referee.play_stretch(small_disks, &claims);
                assert_eq!(stretch.length() as u64, expected.moves());
                assert_eq!(state(&referee), state(&expected));
            }
        }
    }
}

/// Every stretch of up to three moves is offered to every referee.
#[test]
fn a_stretch_is_repeated_exactly_where_its_disks_and_routes_are_the_same() {
    let referees = referees();
    for start in &referees {
        let sequences = sequences(start, 3);
        for small_disks in 1..=start.puzzle().disks() {
            let smallest = &start.position().placement()[..small_disks as usize];
            let (alike, unlike): (Vec<_>, Vec<_>) = referees.iter().cloned().partition(|other| {
                other.puzzle().rules() == start.puzzle().rules()
                    && other.puzzle().pegs() == start.puzzle().pegs()
                    && other.position().placement().starts_with(smallest)
            });
            let mut refusing = unlike.clone();
            for moves in &sequences {
                let stretch = start.clone().play_stretch(small_disks, moves).into_owned();
                if stretch.length() < moves.len() {
                    continue;
                }
                for other in &alike {
                    let mut referee = other.clone();
                    assert!(referee.repeat(&stretch, moves));
                    assert_eq!(state(&referee), state(&singly(other, u32::MAX, moves)));
                }
                assert!(!refusing.iter_mut().any(|referee| referee.repeat(&stretch, moves)));
            }
            assert!(refusing.iter().map(state).eq(unlike.iter().map(state)));
        }
    }
}

/// Every claim of two moves is held against every stretch of two moves from a tower.
#[test]
fn a_stretch_is_repeated_only_for_the_very_same_moves() {
    let start = Referee::new(Puzzle::classic(2, 3).unwrap());
    let mut claims = Vec::new();
    for disk in [0, 1, 2, 1 << 16, u32::MAX].map(Disk::new) {
        for from in [0, 1, 2, u16::MAX].map(Peg) {
            claims.extend([0, 1, 2, u16::MAX].map(|to| Move { from, to: Peg(to), disk }));
        }
    }
    let pairs: Vec<_> = claims.iter().flat_map(|&a| claims.iter().map(move |&b| [a, b])).collect();
    let stretches = pairs.iter().map(|moves| (moves, start.clone().play_stretch(2, moves)));
    let stretches: Vec<_> = stretches.filter(|(_, stretch)| stretch.length() == 2).collect();
    assert_eq!(stretches.len(), 2 * 3 * 4);
    for (moves, stretch) in stretches {
        let repeats = |claims: &[Move]| start.clone().repeat(&stretch, claims);
        for pair in &pairs {
            assert_eq!(repeats(pair), pair == moves, "{moves:?} and {pair:?}");
        }
        assert!(repeats(&[moves[0], moves[1], moves[1]]));
        assert!(!repeats(&moves[..1]) && !repeats(&[]));
    }
    // Two equal changes must not cancel out.
    let [there, back] = [(0, 1), (1, 0)].map(|(from, to)| Move::new(Peg(from), Peg(to)));
    let (plain, named) = ([there, back, there], Disk::new(2).unwrap());
    let stretch = start.clone().play_stretch(1, &plain);
    assert!(
        !start.clone().repeat(&stretch, &[there, back.with_disk(named), there.with_disk(named)])
    );
}
