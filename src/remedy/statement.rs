//! Remedies and messages in a student's words, for pages: no flags, backticks or placeholders.

use strum::EnumProperty;

use super::{OptionName, Remedy, Setting};
use crate::text::printable;

/// What a pattern's placeholders become in an example.
const EXAMPLES: [(&str, &str); 5] =
    [("{disk}", "1"), ("{from}", "A"), ("{to}", "C"), ("{step}", "5"), ("{_}", "…")];

/// A message that is safe to print, with quotation marks for backticks and an example for a pattern.
pub(crate) fn in_plain_words(message: &str) -> String {
    let filled =
        EXAMPLES.iter().fold(printable(message), |text, (from, to)| text.replace(from, to));
    let quoted = |(index, part): (usize, &str)| {
        if index % 2 == 1 { format!("“{part}”") } else { part.into() }
    };
    filled.split('`').enumerate().map(quoted).collect()
}

impl Remedy {
    /// A button's label: `My program moves to B`, or `If it is no move, name the lines to skip…`
    /// where the user has to give a value.
    pub(crate) fn as_statement(&self) -> String {
        let mut text = Vec::from_iter(self.settings.iter().map(statement)).join(", and ");
        let is_open =
            self.settings.iter().any(|it| it.value.is_none() && it.option.placeholder().is_some());
        match self.when.as_deref().unwrap_or_default() {
            "for the first" => text = format!("judge the moves as they stand: {text}"),
            "for the second reading" => text = format!("take the other reading: {text}"),
            case if is_open && case.starts_with("if ") => text = format!("{case}, {text}…"),
            _ if is_open => text += "…",
            _ => {}
        }
        let text = printable(text);
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

fn statement(Setting { option, value }: &Setting) -> String {
    let name = option.name().replace('-', " ");
    let Some(value) = value else {
        return option.get_str("ask").map_or(format!("give the {name}"), String::from);
    };
    let peg = value.strip_prefix('@').map_or(value.clone(), |place| format!("peg number {place}"));
    match option {
        OptionName::Disks if value.contains(',') => {
            format!("my runs have {} disks", value.replace(',', ", "))
        }
        OptionName::Disks | OptionName::Pegs => format!("the number of {name} is {value}"),
        OptionName::From => format!("my tower starts on {peg}"),
        OptionName::To => format!("my program moves to {peg}"),
        OptionName::Labels => format!("my pegs are, in order, {}", value.replace(',', ", ")),
        OptionName::Pattern => {
            let disk = if value.contains("{disk}") { "disk 1" } else { "the top disk" };
            let source = if value.contains("{from}") { " from A" } else { "" };
            format!("“{}” moves {disk}{source} to C", in_plain_words(value))
        }
        OptionName::Lines => match value.split_once('-') {
            Some((first, "")) => format!("read from line {first} to the end"),
            _ => format!("read only lines {}", value.replace('-', " to ")),
        },
        OptionName::Ignore => format!("skip the lines with “{value}”"),
        _ => format!("use the {name} “{value}”"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remedy_is_said_without_a_flag() {
        let ends =
            Remedy::set(OptionName::From, "@2").and(OptionName::To, "B").when("to accept it");
        assert_eq!(
            ends.as_statement(),
            "My tower starts on peg number 2, and my program moves to B"
        );
        let open = Remedy::give(OptionName::Ignore).when("if it is no move");
        assert_eq!(open.as_statement(), "If it is no move, name the lines to skip…");
        let switch = Remedy::give(OptionName::LargestFirst).when("if they are");
        assert_eq!(switch.as_statement(), "My disk 1 is the largest");
        let lines = Remedy::set(OptionName::Lines, "4-10").when("for the second reading");
        assert_eq!(lines.as_statement(), "Take the other reading: read only lines 4 to 10");
        let pattern = Remedy::set(OptionName::Pattern, "{to} <- {from}");
        assert_eq!(pattern.as_statement(), "“C <- A” moves the top disk from A to C");
    }
}
