//! The Tower of Hanoi written a second time, as plainly as possible, for tests to compare with.
//!
//! It shares no code and no types with the crate.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routes {
    Classic,
    Adjacent,
    Cyclic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    UnknownPeg(usize),
    SamePeg,
    ForbiddenRoute,
    EmptyPeg,
    WrongDisk { stated: u32, top: u32 },
    LargerOnSmaller { disk: u32, onto: u32 },
}

impl Fault {
    /// The name that reports give it.
    pub fn kind(self) -> &'static str {
        match self {
            Fault::UnknownPeg(_) => "unknown-peg",
            Fault::SamePeg => "same-peg",
            Fault::ForbiddenRoute => "forbidden-route",
            Fault::EmptyPeg => "empty-peg",
            Fault::WrongDisk { .. } => "wrong-disk",
            Fault::LargerOnSmaller { .. } => "larger-on-smaller",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The disks on each peg, bottom first.
    pub stacks: Vec<Vec<u32>>,
}

impl Board {
    pub fn tower(disks: u32, pegs: usize, on: usize) -> Board {
        let mut stacks = vec![Vec::new(); pegs];
        stacks[on] = (1..=disks).rev().collect();
        Board { stacks }
    }

    /// Every legal board of this size.
    pub fn all(disks: u32, pegs: usize) -> Vec<Board> {
        let mut boards = vec![Board::tower(0, pegs, 0)];
        for disk in (1..=disks).rev() {
            let mut with_disk = Vec::new();
            for board in &boards {
                for peg in 0..pegs {
                    let mut board = board.clone();
                    board.stacks[peg].push(disk);
                    with_disk.push(board);
                }
            }
            boards = with_disk;
        }
        boards
    }

    /// Moves the top disk and returns it, or changes nothing.
    pub fn play(
        &mut self,
        routes: Routes,
        from: usize,
        to: usize,
        stated: Option<u32>,
    ) -> Result<u32, Fault> {
        let pegs = self.stacks.len();
        for peg in [from, to] {
            if peg >= pegs {
                return Err(Fault::UnknownPeg(peg));
            }
        }
        if from == to {
            return Err(Fault::SamePeg);
        }
        let allowed = match routes {
            Routes::Classic => true,
            Routes::Adjacent => to == from + 1 || from == to + 1,
            Routes::Cyclic => to == from + 1 || (from == pegs - 1 && to == 0),
        };
        if !allowed {
            return Err(Fault::ForbiddenRoute);
        }
        let Some(&disk) = self.stacks[from].last() else {
            return Err(Fault::EmptyPeg);
        };
        if let Some(stated) = stated
            && stated != disk
        {
            return Err(Fault::WrongDisk { stated, top: disk });
        }
        if let Some(&onto) = self.stacks[to].last()
            && onto < disk
        {
            return Err(Fault::LargerOnSmaller { disk, onto });
        }
        self.stacks[from].pop();
        self.stacks[to].push(disk);
        Ok(disk)
    }

    /// The one peg with disks on it, if there is just one.
    pub fn tower_peg(&self) -> Option<usize> {
        let used: Vec<usize> =
            (0..self.stacks.len()).filter(|&peg| !self.stacks[peg].is_empty()).collect();
        if used.len() == 1 { Some(used[0]) } else { None }
    }
}

/// The textbook solution for three pegs, as (disk, from, to).
pub fn textbook(disks: u32, from: usize, via: usize, to: usize) -> Vec<(u32, usize, usize)> {
    if disks == 0 {
        return Vec::new();
    }
    let mut moves = textbook(disks - 1, from, to, via);
    moves.push((disks, from, to));
    moves.extend(textbook(disks - 1, via, from, to));
    moves
}

#[test]
fn the_model_has_every_board_and_the_textbook_solves_it() {
    assert_eq!(Board::all(3, 4).len(), 4 * 4 * 4);

    let (mut board, moves) = (Board::tower(4, 3, 0), textbook(4, 0, 1, 2));
    for &(disk, from, to) in &moves {
        assert_eq!(board.play(Routes::Classic, from, to, Some(disk)), Ok(disk));
    }
    assert_eq!((moves.len(), board.tower_peg()), (15, Some(2)));
}

#[test]
fn the_model_refuses_each_kind_of_illegal_move() {
    let start = Board { stacks: vec![vec![2], vec![1], vec![]] };
    for (routes, from, to, stated, kind) in [
        (Routes::Classic, 0, 3, None, "unknown-peg"),
        (Routes::Classic, 0, 0, None, "same-peg"),
        (Routes::Adjacent, 0, 2, None, "forbidden-route"),
        (Routes::Cyclic, 1, 0, None, "forbidden-route"),
        (Routes::Classic, 2, 0, None, "empty-peg"),
        (Routes::Classic, 0, 2, Some(1), "wrong-disk"),
        (Routes::Classic, 0, 1, None, "larger-on-smaller"),
    ] {
        let mut board = start.clone();
        assert_eq!(board.play(routes, from, to, stated).map_err(Fault::kind), Err(kind));
        assert_eq!(board, start);
    }
}
