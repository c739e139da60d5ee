//! A remedy in its user's own voice, as the label of a button.

use super::{OptionName, Remedy, Setting};

impl Remedy {
    /// `My program moves to B`, or `If it is no move, name the lines to skip…` where the user has
    /// to give a value.
    pub(crate) fn as_statement(&self) -> String {
        let mut text = Vec::from_iter(self.settings.iter().map(statement)).join(", and ");
        if self.settings.iter().any(|it| it.value.is_none() && it.option.placeholder().is_some()) {
            text =
                self.when.iter().map(|case| format!("{case}, ")).collect::<String>() + &text + "…";
        }
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

fn statement(Setting { option, value }: &Setting) -> String {
    let name = option.name().replace('-', " ");
    let Some(value) = value else {
        return match option {
            OptionName::Disks | OptionName::Pegs => format!("give the number of {name}"),
            OptionName::From => "name the start peg".into(),
            OptionName::To => "name the goal peg".into(),
            OptionName::Labels => "name the pegs".into(),
            OptionName::Pattern => "describe a move's line".into(),
            OptionName::Ignore => "name the lines to skip".into(),
            OptionName::LargestFirst => "my disk 1 is the largest".into(),
            OptionName::SmallestFirst => "my disk 1 is the smallest".into(),
            _ => format!("give the {name}"),
        };
    };
    let peg = value.strip_prefix('@').map_or(value.clone(), |place| format!("peg number {place}"));
    match option {
        OptionName::Disks | OptionName::Pegs => format!("the number of {name} is {value}"),
        OptionName::From => format!("my tower starts on {peg}"),
        OptionName::To => format!("my program moves to {peg}"),
        OptionName::Labels => format!("my pegs are, in order, {}", value.replace(',', ", ")),
        OptionName::Pattern => format!("my moves read “{value}”"),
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
    }
}
