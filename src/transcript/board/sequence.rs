//! Whether some would-be boards behave as boards do. Lists of moves look much the same, but their
//! numbers come and go.

use super::{Board, Pile};

/// Whether at least two thirds of the neighbouring boards pass the test. Wrong work may have a few
/// that do not, and so may an input with several runs.
fn most_neighbours(boards: &[Board], test: impl Fn(&Board, &Board) -> bool) -> bool {
    let passing = boards.windows(2).filter(|pair| test(&pair[0], &pair[1])).count();
    boards.len() >= 2 && 3 * passing >= 2 * (boards.len() - 1)
}

fn has_each_disk_once(board: &Board) -> bool {
    let disks = board.disks();
    !disks.is_empty() && disks.is_sorted_by(|smaller, larger| smaller < larger)
}

/// Whether the boards show the same disks, each once, and sometimes an empty peg.
pub fn keep_their_disks(boards: &[Board]) -> bool {
    let has_empty_peg = |board: &Board| board.piles.iter().any(|pile| pile.disks.is_empty());
    boards.iter().any(has_empty_peg)
        && most_neighbours(boards, |before, after| {
            has_each_disk_once(before) && before.disks() == after.disks()
        })
}

/// Whether one disk changes pegs from each board to the next. The same board may come twice.
pub fn move_one_disk_at_a_time(boards: &[Board]) -> bool {
    let mut changing = boards.to_vec();
    changing.dedup();
    2 * changing.len() >= boards.len()
        && most_neighbours(&changing, |before, after| moved_disk(before, after).is_some())
}

/// Whether the first board is a whole tower, with the other pegs empty.
pub fn start_with_tower(boards: &[Board]) -> bool {
    let Some(first) = boards.first() else { return false };
    let used = first.piles.iter().filter(|pile| !pile.disks.is_empty()).count();
    used == 1 && has_each_disk_once(first)
}

/// Whether the first board has the disks 1 to n, or 0 to n − 1, and an empty peg.
pub fn start_with_all_disks(boards: &[Board]) -> bool {
    let Some(first) = boards.first() else { return false };
    let disks = first.disks();
    disks.first().is_some_and(|&lowest| lowest <= 1)
        && disks.is_sorted_by(|smaller, larger| smaller + 1 == *larger)
        && first.piles.iter().any(|pile| pile.disks.is_empty())
}

/// The one disk that is on another pile afterwards, if there is just one.
pub fn moved_disk(before: &Board, after: &Board) -> Option<i64> {
    let mut moved = None;
    for (was, is) in before.piles.iter().zip(&after.piles) {
        let mut earlier = was.disks.clone();
        earlier.sort_unstable();
        for &disk in &is.disks {
            if earlier.binary_search(&disk).is_err() && moved.replace(disk).is_some() {
                return None;
            }
        }
    }
    moved
}

/// The piles of the board before.
#[derive(Debug, Default)]
pub struct LastBoard(Vec<Vec<i64>>);

impl LastBoard {
    /// Whether one of its piles has just these disks.
    pub fn has(&self, pile: &Pile) -> bool {
        self.0.contains(&pile.disks)
    }

    /// Whether the board has the same piles. It then becomes the last.
    pub fn is_repeated_by(&mut self, board: &Board) -> bool {
        let is_same = board.piles.iter().map(|pile| &pile.disks).eq(&self.0);
        self.0.resize_with(board.piles.len(), Vec::new);
        for (kept, pile) in self.0.iter_mut().zip(&board.piles) {
            kept.clone_from(&pile.disks);
        }
        is_same
    }
}
