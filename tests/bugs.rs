//! Every one-edit mistake in the three-peg recursion, written here a second time and as text. Each
//! must be named, and the kind that leads must be one that truly gives the output.

use std::collections::{BTreeMap, BTreeSet};

use hanoi_check::{Options, check};

/// A disk, and two pegs from 0.
type Step = (i32, usize, usize);

#[derive(Clone, Copy)]
enum Statement {
    /// How much smaller it is, and the places of the caller's pegs that it gets.
    Call(i32, [usize; 3]),
    /// The disk for a size, and the route for a call's source, spare and target.
    Print(fn(i32) -> i32, [Place; 2]),
    Nothing,
}

#[derive(Clone, Copy)]
enum Place {
    Given(usize),
    Fixed(usize),
}

use Place::{Fixed, Given};
use Statement::{Call, Nothing, Print};

const ROUTE: [Place; 2] = [Given(0), Given(2)];
const PRINT: Statement = Print(|n| n, ROUTE);

/// The base case is the first statement, and the general case the other three.
#[derive(Clone, Copy)]
struct Program(i32, [Statement; 4]);

impl Program {
    fn run(self, n: i32, pegs: [usize; 3], out: &mut Vec<Step>) {
        for statement in if n <= self.0 { &self.1[..1] } else { &self.1[1..] } {
            match *statement {
                Call(smaller, places) => self.run(n - smaller, places.map(|at| pegs[at]), out),
                Print(disk, route) => {
                    let [from, to] = route.map(|place| match place {
                        Given(at) => pegs[at],
                        Fixed(peg) => peg,
                    });
                    out.push((disk(n), from, to));
                }
                Nothing => {}
            }
        }
    }

    fn with(mut self, at: usize, statement: Statement) -> Self {
        self.1[at] = statement;
        self
    }

    fn edits(self) -> Vec<(&'static str, Self)> {
        let mut edits = Vec::new();
        for (at, statement) in self.1.into_iter().enumerate() {
            let mut edit = |kind, statement| edits.push((kind, self.with(at, statement)));
            match statement {
                Call(_, pegs) => {
                    edit("missing-call", Nothing);
                    edit("wrong-call-size", Call(2, pegs));
                    (0..27).for_each(|i| {
                        edit("swapped-arguments", Call(1, [i / 9, i / 3 % 3, i % 3]))
                    });
                }
                Print(disk, _) => {
                    (0..9).for_each(|i| {
                        edit("wrong-print", Print(disk, [Given(i / 3), Given(i % 3)]))
                    });
                    edit("wrong-print", Print(disk, [Fixed(0), Fixed(2)]));
                    edit("wrong-print", Print(disk, [Given(0), Fixed(2)]));
                    edit("wrong-print", Print(|_| 1, ROUTE));
                    edit(if at == 0 { "base-case" } else { "wrong-print" }, Nothing);
                }
                Nothing => edit("base-case", PRINT),
            }
        }
        let [base, first, print, second] = self.1;
        edits.push(("misplaced-print", Self(self.0, [base, print, first, second])));
        edits.push(("misplaced-print", Self(self.0, [base, first, second, print])));
        edits.extend((0..=2).map(|limit| ("base-case", Self(limit, self.1))));
        edits
    }

    fn text(self, n: i32, wording: &str) -> String {
        let mut steps = Vec::new();
        self.run(n, [0, 1, 2], &mut steps);
        let line = |(disk, from, to): Step| {
            let name = |peg: usize| ["A", "B", "C"][peg];
            wording
                .replace("{d}", &disk.to_string())
                .replace("{f}", name(from))
                .replace("{t}", name(to))
        };
        steps.into_iter().map(line).collect()
    }
}

#[test]
fn every_one_edit_mistake_is_named_and_none_falsely() {
    let right = Program(0, [Nothing, Call(1, [0, 2, 1]), PRINT, Call(1, [1, 0, 2])]);
    let at_one = |print| Program(1, right.1).with(0, print);
    let mut count = 0;
    for wording in ["Move disk {d} from {f} to {t}\n", "{f} --> {t}\n"] {
        for n in 3..=6 {
            let mut truths: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
            for program in [right, at_one(PRINT), at_one(Print(|_| 1, ROUTE))] {
                for (kind, faulty) in program.edits() {
                    truths.entry(faulty.text(n, wording)).or_default().insert(kind);
                }
            }
            truths.remove("");
            truths.remove(&right.text(n, wording));
            let reversed = right.with(2, Print(|n| n, [Given(2), Given(0)])).text(n, wording);
            truths.insert(reversed, BTreeSet::from(["reversed-moves"]));

            for (text, kinds) in truths {
                let report =
                    check(text.as_str(), &Options::default().disks(n as u32)).unwrap().remove(0);
                let found =
                    report.diagnosis.unwrap_or_else(|| panic!("no diagnosis for {n}:\n{text}"));
                for kind in &kinds {
                    let is_named = found.alternatives.iter().any(|it| it.kind.name() == *kind);
                    assert!(found.kind.name() == *kind || is_named, "{kind}: {found:?}\n{text}");
                }
                let from_zero = right.with(2, Print(|n| n - 1, ROUTE));
                let solves =
                    |size| [right, from_zero].iter().any(|it| it.text(size, wording) == text);
                let is_true = match found.kind.name() {
                    "wrong-disk-count" => (1..=n + 1).any(solves),
                    "stopped-early" => right.text(n, wording).starts_with(&text),
                    kind => kinds.contains(kind),
                };
                assert!(is_true, "{kinds:?}: {found:?}\n{text}");
                count += 1;
            }
        }
    }
    assert!(count > 700, "{count}");
}
