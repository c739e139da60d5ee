//! A position, drawn in text.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::colour::{BOLD, Colour, DIM, styled};
use crate::check::{DiskNumbers, Played, Run};
use crate::kernel::{Disk, Move, Position};
use crate::setup::label_of;

/// The width that boards must fit in, where the terminal's is not known.
pub const COLUMNS: usize = 96;
/// Taller towers are listed as numbers.
const TALLEST: u32 = 16;
/// The most disks that a list shows at each end of a peg's stack.
const LISTED: usize = 12;
/// Red to violet, in the terminal's 256 colours.
const COLOURS: [u8; 8] = [203, 208, 220, 112, 43, 75, 141, 212];

/// A run's board as it stands, under a caption. `latest` is the move that the run has just played,
/// with its number; `None` is the start. Empty if the run has no board.
pub fn frame_text(run: &Run, latest: Option<(u64, Played)>, colour: Colour) -> String {
    let Some(position) = run.position() else { return String::new() };
    let board = Board { position, names: &run.names(), numbers: run.disk_numbers() };
    let caption = latest.map_or("start".into(), |(number, Played { made, disk })| {
        let line = run.excerpt().map(|it| format!(" (line {})", it.line)).unwrap_or_default();
        format!("move {number}: {}{line}", board.describe(made.with_disk(disk)))
    });
    colour.apply(format!("{caption}\n  {}\n\n", board.draw(COLUMNS).join("\n  ")))
}

/// A position, with the transcript's own names for its pegs and numbers for its disks.
pub struct Board<'a> {
    pub position: &'a Position,
    pub names: &'a [String],
    pub numbers: DiskNumbers,
}

impl Board<'_> {
    /// The transcript's number for the disk of this size.
    pub fn number(&self, size: u32) -> i64 {
        Disk::new(size).map_or(0, |disk| self.numbers.stated_number(disk, self.position.disks()))
    }

    /// `disk 1 from A to C`.
    pub fn describe(&self, Move { disk, from, to, .. }: Move) -> String {
        let disk = disk.map_or("a disk".into(), |it| format!("disk {}", self.number(it.number())));
        format!("{disk} from {} to {}", label_of(self.names, from), label_of(self.names, to))
    }

    /// Lines with colour codes: towers if they fit in `columns`, and otherwise numbers.
    pub fn draw(&self, columns: usize) -> Vec<String> {
        match self.towers_width().filter(|&width| width <= columns) {
            Some(width) => self.towers(width / usize::from(self.position.pegs())),
            None => self.list(columns),
        }
    }

    /// The columns that the towers take, unless they are too tall to draw.
    pub fn towers_width(&self) -> Option<usize> {
        let disks = self.position.disks();
        let width = self.name_width().max(2 * disks as usize + 1 + usize::from(disks > 9)) + 2;
        (disks <= TALLEST).then(|| width * usize::from(self.position.pegs()))
    }

    fn name_width(&self) -> usize {
        self.names.iter().map(|name| name.width()).max().unwrap_or(0)
    }

    fn towers(&self, width: usize) -> Vec<String> {
        let centred = |text: &str, style: Style| {
            let margin = width - text.width();
            " ".repeat(margin / 2) + &styled(style, text) + &" ".repeat(margin.div_ceil(2))
        };
        let cell = |disk: Option<&u32>| {
            let Some(&size) = disk else { return centred("|", DIM) };
            let colour = Ansi256Color(COLOURS[(size as usize - 1) % COLOURS.len()]).on_default();
            centred(&format!("{0}{1}{0}", "=".repeat(size as usize), self.number(size)), colour)
        };
        let stacks = self.position.stacks();
        let row = |level| String::from_iter(stacks.iter().map(|stack| cell(stack.get(level))));
        let rows = (0..self.position.disks().max(1) as usize).rev().map(row);
        let base = self.names.iter().map(|name| centred(name, BOLD)).collect();
        rows.chain([base]).map(|row| row.trim_end().to_owned()).collect()
    }

    /// One peg a line, bottom disk first. A long stack loses its middle, so that its top is in view.
    pub fn list(&self, columns: usize) -> Vec<String> {
        let (names, width) = (self.names, self.name_width());
        let number = |&size: &u32| format!(" {}", self.number(size));
        let numbers = |disks: &[u32]| String::from_iter(disks.iter().map(number));
        let abridged = |stack: &[u32], ends: usize| match stack.len().checked_sub(2 * ends) {
            Some(hidden @ 2..) => {
                let (bottom, top) = (numbers(&stack[..ends]), numbers(&stack[ends + hidden..]));
                format!("{bottom} … {hidden} more …{top}")
            }
            _ => numbers(stack),
        };
        let line = |(name, stack): (&String, Vec<u32>)| {
            let mut forms = (2..=LISTED).rev().map(|ends| abridged(&stack, ends));
            let disks = forms.find(|disks| width + 1 + disks.width() <= columns);
            let disks = disks.unwrap_or_else(|| abridged(&stack, 1));
            format!("{}{name}:{disks}", " ".repeat(width - name.width()))
        };
        // On a large board the empty pegs would hide the others.
        let is_shown = |(_, stack): &(_, Vec<u32>)| names.len() <= LISTED || !stack.is_empty();
        names.iter().zip(self.position.stacks()).filter(is_shown).map(line).collect()
    }
}
