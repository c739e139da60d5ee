//! A position, drawn in text.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::replay::narrate;
use crate::check::DiskNumbers;
use crate::kernel::{Disk, Move, Position};

/// Taller towers are listed as numbers.
const TALLEST: u32 = 16;
/// The most disks that a list shows at each end of a peg's stack.
const LISTED: usize = 12;
/// Red to violet, in the terminal's 256 colours.
const COLOURS: [u8; 8] = [203, 208, 220, 112, 43, 75, 141, 212];

/// The number that the text gives each disk, smallest disk first.
pub fn disk_labels(numbers: DiskNumbers, disks: u32) -> Vec<i64> {
    (1..=disks).filter_map(Disk::new).map(|disk| numbers.stated_number(disk, disks)).collect()
}

/// `disk 0 from A to C`, with the disk's number as the text has it.
pub fn describe_move(made: Move, names: &[String], numbers: DiskNumbers, disks: u32) -> String {
    let text = narrate(made, names);
    let Some(disk) = made.disk else { return text };
    text.replacen(&disk.to_string(), &format!("disk {}", numbers.stated_number(disk, disks)), 1)
}

/// The lines of a picture that fits in `columns`: towers if they fit, and otherwise numbers.
///
/// The lines hold colour codes.
pub fn draw(
    position: &Position,
    names: &[String],
    numbers: DiskNumbers,
    columns: usize,
) -> Vec<String> {
    match towers_width(position, names).filter(|&width| width <= columns) {
        Some(width) => towers(position, names, numbers, width / usize::from(position.pegs())),
        None => list(position, names, numbers, columns),
    }
}

/// The columns that the towers take, unless they are too tall to draw.
pub fn towers_width(position: &Position, names: &[String]) -> Option<usize> {
    let disk_width = 2 * position.disks() as usize + 1 + usize::from(position.disks() > 9);
    let width = names.iter().map(|name| name.width()).fold(disk_width, usize::max) + 2;
    (position.disks() <= TALLEST).then(|| width * usize::from(position.pegs()))
}

fn towers(
    position: &Position,
    names: &[String],
    numbers: DiskNumbers,
    width: usize,
) -> Vec<String> {
    let labels = disk_labels(numbers, position.disks());
    let centred = |text: &str, style: Style| {
        let margin = width - text.width();
        format!(
            "{}{style}{text}{style:#}{}",
            " ".repeat(margin / 2),
            " ".repeat(margin - margin / 2)
        )
    };
    let cell = |disk: Option<&u32>| match disk {
        None => centred("|", Style::new().dimmed()),
        Some(&size) => {
            let (side, colour) =
                ("=".repeat(size as usize), COLOURS[(size as usize - 1) % COLOURS.len()]);
            let label = labels[size as usize - 1];
            centred(&format!("{side}{label}{side}"), Ansi256Color(colour).on_default())
        }
    };
    let stacks = position.stacks();
    let levels = (0..position.disks().max(1) as usize).rev();
    let rows =
        levels.map(|level| stacks.iter().map(|stack| cell(stack.get(level))).collect::<String>());
    let base = names.iter().map(|name| centred(name, Style::new().bold())).collect::<String>();
    rows.chain([base]).map(|row| row.trim_end().to_owned()).collect()
}

/// One peg a line, bottom disk first. A long stack loses its middle, so that its top is in view.
pub fn list(
    position: &Position,
    names: &[String],
    numbers: DiskNumbers,
    columns: usize,
) -> Vec<String> {
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let labels = disk_labels(numbers, position.disks());
    let label = |&disk: &u32| format!(" {}", labels[disk as usize - 1]);
    let numbers = |disks: &[u32]| disks.iter().map(label).collect::<String>();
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
    let is_shown = |(_, stack): &(&String, Vec<u32>)| names.len() <= LISTED || !stack.is_empty();
    names.iter().zip(position.stacks()).filter(is_shown).map(line).collect()
}
