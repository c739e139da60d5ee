//! Chooses the table that holds the moves, and any others that belong with it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::cue::Cue;
use super::heading;
use super::kinship::{belong_together, echoes, remarks_on};
use super::move_table::MoveTable;
use super::table::{FEWEST_TO_TRUST, Row, Table};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::aside::{Reason, Scope};
use crate::transcript::layout::{KnownAside, Layout, Role, Wording};
use crate::transcript::rules::clues::{explained, has_linked_slots, prompt_end};
use crate::transcript::rules::{self, Decision, LineFacts};

/// The most shapes that are looked at closely, and so the most wordings in a layout.
const MOST_TABLES: usize = 24;

/// What a row counts for in a table's claim to be the moves, by how plainly it is a move...
const CUED: usize = 4;
const WORDED: usize = 2;
const BARE_NUMBERS: usize = 1;
/// ...times this, by what else it may be.
const WITH_SOURCE: usize = 11;
const WITHOUT_SOURCE: usize = 10;
const LIKE_AN_ASIDE: usize = 2;

/// The tables of moves, the main one first, and what the others are.
pub struct TableChoice<'a> {
    pub tables: Vec<MoveTable<'a>>,
    pub asides: Vec<KnownAside>,
    /// Whether the main table's own words say that its rows are calls, sub-goals or the like.
    pub is_like_aside: bool,
}

/// Several ways to read the moves, which fit equally well.
#[derive(Clone)]
pub struct Rivalry {
    /// For each way, all the wordings.
    pub readings: Vec<Vec<Wording>>,
    /// The bytes of a row that shows them.
    pub row: Range<usize>,
}

/// A table that may be the moves.
struct Contender<'a> {
    moves: MoveTable<'a>,
    /// What its rows are if they are not the moves, where their own words say so.
    aside: Option<KnownAside>,
    /// Whether its rows would be skipped if they stood alone: as totals, banners or prompts.
    reads_as_aside: bool,
}

impl<'a> TableChoice<'a> {
    /// `rows` are all of the sample's records, in order.
    pub fn new(rows: &[Row<'a>], pegs: Option<u16>) -> Option<Self> {
        let (mut contenders, mut asides, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for table in commonest_tables(rows) {
            let (heading, aside) = (heading_of(&table, rows), recurring_aside(&table));
            let Some(moves) =
                MoveTable::new(&table, heading.as_ref().map(|(_, cues)| &cues[..]), pegs)
            else {
                match aside {
                    Some(aside) => asides.push(aside),
                    None => others.push(table),
                }
                continue;
            };
            if let Some((row, _)) = heading {
                asides.push(KnownAside {
                    shape: Wording::fixed(row.tokens),
                    rule: "heading",
                    reason: Reason::Heading,
                });
            }
            contenders.push(Contender { reads_as_aside: reads_as_aside(&moves), moves, aside });
        }
        // Of equals, the shorter wording wins, and then the earlier table.
        let rank = |(at, it): (usize, &Contender)| {
            Some((it.weight()?, Reverse(it.moves.table.first().len()), Reverse(at)))
        };
        let (.., Reverse(main)) = contenders.iter().enumerate().filter_map(rank).max()?;
        let Contender { moves, aside, .. } = contenders.remove(main);
        let mut choice = Self { tables: vec![moves], asides, is_like_aside: aside.is_some() };
        let mut wordings = vec![choice.main().wording()];
        for contender in contenders {
            choice.consider(contender, &mut wordings);
        }
        for table in others {
            choice.consider_remark(&table, &wordings);
        }
        choice.settle_disks();
        Some(choice)
    }

    pub fn main(&self) -> &MoveTable<'a> {
        &self.tables[0]
    }

    /// What keeps the moves from having just one reading.
    pub fn rivalry(&self) -> Option<Rivalry> {
        let mut all_rivals = self.tables.iter().map(MoveTable::rival_wordings).enumerate();
        let (at, rivals) = all_rivals.find(|(_, rivals)| !rivals.is_empty())?;
        let with_rival = |rival: Wording| {
            let mut wordings: Vec<_> = self.tables.iter().map(MoveTable::wording).collect();
            wordings[at] = rival;
            wordings
        };
        Some(Rivalry {
            readings: rivals.into_iter().map(with_rival).collect(),
            row: self.tables[at].table.rows[0].span(),
        })
    }

    /// `wordings` are those of the tables so far.
    fn consider(
        &mut self,
        Contender { mut moves, aside, reads_as_aside }: Contender<'a>,
        wordings: &mut Vec<Wording>,
    ) {
        // The other disks' rows show that a 1 in each of the main table's is the disk.
        let settles_disk =
            self.main().possible_disk.is_some() && belong_together(self.main(), &moves);
        if let Some(aside) = aside {
            self.asides.push(aside);
        } else if !settles_disk && wordings.iter().any(|wording| covers(wording, &moves.table)) {
            // The scanner finds these rows by a wording that it already has.
        } else if echoes(self.main(), &moves) {
            let is_listed = moves.table.is_opened();
            let shape = Wording {
                opened: is_listed,
                closed: is_listed,
                ..Wording::shape_of(moves.table.first())
            };
            self.asides.push(KnownAside { shape, rule: "echo", reason: Reason::Echo });
        } else if !reads_as_aside && self.tables.iter().any(|known| belong_together(known, &moves))
        {
            moves.number_like(self.main());
            wordings.push(moves.wording());
            self.tables.push(moves);
        } else if !moves.is_cued {
            self.consider_remark(&moves.table, wordings);
        }
    }

    fn consider_remark(&mut self, table: &Table, wordings: &[Wording]) {
        let row = table.first();
        let is_worded = row.iter().any(|token| token.kind == Kind::Word);
        let has_move = has_linked_slots(row)
            || wordings.iter().any(|wording| start_in(wording, row).is_some());
        // Totals and the like say more than that they are remarks.
        let is_doubtful = match rules::decide(&LineFacts::new(&layout_with(self.main()), row)) {
            Decision::Skip(aside) => aside.scope != Scope::Anywhere,
            _ => true,
        };
        if is_worded && !has_move && is_doubtful && remarks_on(self.main(), table) {
            self.asides.push(KnownAside {
                shape: Wording::shape_of(row),
                rule: "remark-on-each-move",
                reason: Reason::Text,
            });
        }
    }

    /// A number that is fixed in each wording, but differs between them, is the disk.
    fn settle_disks(&mut self) {
        let first_number = |table: &MoveTable| Some(table.columns[table.possible_disk?].numbers[0]);
        let differ = self.tables.iter().filter_map(first_number).collect::<BTreeSet<_>>().len() > 1;
        if !differ && self.tables.iter().all(|table| table.column(Role::Disk).is_none()) {
            return;
        }
        for table in &mut self.tables {
            if let Some(column) = table.possible_disk.take() {
                table.roles[column] = Some(Role::Disk);
            }
        }
    }
}

impl Contender<'_> {
    /// How strong its claim to be the moves is, if it has one.
    fn weight(&self) -> Option<usize> {
        let Self { moves, aside, reads_as_aside } = self;
        let clarity = if moves.is_cued {
            CUED
        } else if moves.table.first().iter().any(|token| token.kind != Kind::Number) {
            WORDED
        } else {
            BARE_NUMBERS
        };
        let is_like_aside = aside.is_some() || *reads_as_aside;
        if is_like_aside && moves.rows() < FEWEST_TO_TRUST {
            return None;
        }
        let likelihood = if is_like_aside {
            LIKE_AN_ASIDE
        } else if moves.column(Role::From).is_some() {
            WITH_SOURCE
        } else {
            WITHOUT_SOURCE
        };
        Some(moves.rows() * clarity * likelihood)
    }
}

/// The tables with the most rows. A heading is no row.
fn commonest_tables<'a>(rows: &[Row<'a>]) -> Vec<Table<'a>> {
    let is_heading = |at: usize| {
        rows.get(at + 1).is_some_and(|next| {
            next.slots() >= 2 && heading::cues(rows[at].tokens, next.tokens).is_some()
        })
    };
    let mut tables = Table::group((0..rows.len()).filter(|&at| !is_heading(at)).map(|at| rows[at]));
    tables.sort_by_key(|table| Reverse(table.rows.len()));
    tables.truncate(MOST_TABLES);
    Table::gather_first_rows(&mut tables);
    tables
}

/// The row above a table, if that is its heading, and the cues that it gives.
fn heading_of<'a>(table: &Table, rows: &[Row<'a>]) -> Option<(Row<'a>, Vec<Option<Cue>>)> {
    let earlier = rows.partition_point(|row| row.offset() < table.rows[0].offset());
    let above = *rows[..earlier].last()?;
    Some((above, heading::cues(above.tokens, table.first())?))
}

/// What a table's rows are, if there are several and their own words say that they are no moves.
fn recurring_aside(table: &Table) -> Option<KnownAside> {
    let row = table.first();
    // `Solve 2: A -> B`, but not `hanoi: move disk 2 from A to B`.
    let lists_arguments = row.says(Sense::SIZE) && row.says(Sense::SPARE | Sense::VIA);
    // A prompt for the size speaks of the task, and the first move follows it on its line.
    let after_prompt = &row[prompt_end(row).unwrap_or(0)..];
    let speaks_of_task =
        (after_prompt.says(Sense::TASK) || lists_arguments) && !row.says(Sense::DISK);
    let reason = match explained(row) {
        _ if table.rows.len() == 1 => return None,
        Some(reason) => reason,
        None if speaks_of_task => Reason::Banner,
        None => return None,
    };
    // A title before each run has to keep what it says about that run.
    let has_only_numbers =
        row.iter().all(|token| token.kind != Kind::Label) && !has_linked_slots(row);
    if has_only_numbers && reason == Reason::SubGoal {
        return None;
    }
    Some(KnownAside { shape: Wording::shape_of(row), rule: "recurring-aside", reason })
}

/// Whether the scanner takes a table's rows for moves in this wording.
fn covers(wording: &Wording, table: &Table) -> bool {
    start_in(wording, table.first())
        .is_some_and(|start| start == 0 || wording.is_sentence() || table.rows.len() == 1)
}

/// Where the wording occurs in a row.
fn start_in(wording: &Wording, row: &[Token]) -> Option<usize> {
    let row = [row, &[Token::BLANK]].concat();
    (0..row.len()).find(|&at| wording.match_at(&row, at).is_some())
}

/// A layout that knows the table's labels and no wording.
fn layout_with(moves: &MoveTable) -> Layout {
    let mut layout = Layout::default();
    for label in moves.labels() {
        layout.pegs.insert(label);
    }
    layout
}

fn reads_as_aside(moves: &MoveTable) -> bool {
    let row = moves.table.first();
    let first_peg =
        moves.column(Role::From).or(moves.column(Role::To)).map_or(0, |column| column.at);
    let after_prompt = prompt_end(&row[..=first_peg]).unwrap_or(0);
    let Decision::Skip(aside) =
        rules::whole_line(&LineFacts::new(&layout_with(moves), &row[after_prompt..]))
    else {
        return false;
    };
    // `{"source": "A", "target": "C"}` is no legend.
    let is_object = moves.table.rows[0].closed && row[0].gap.contains('{');
    match aside.reason {
        Reason::Text => false,
        Reason::Banner => !is_object,
        _ => true,
    }
}
