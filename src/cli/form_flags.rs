//! The flags that say how to write a transcript.

use super::messages::remark;
use crate::write::{Form, Style, Template};

#[derive(clap::Args, Clone, Debug)]
pub struct FormFlags {
    /// How to write the moves
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    style: Style,
    /// Begin with a line that states the puzzle
    #[arg(long)]
    header: bool,
    /// End with the number of moves printed
    #[arg(long)]
    total: bool,
    /// A move's exact text, with {from}, {to}, {disk} and {step}
    #[arg(long, value_name = "T", conflicts_with = "style", allow_hyphen_values = true, help_heading = OWN)]
    template: Option<Template>,
    /// The text before the moves. In these three, \n is a line end, \t a tab and \\ a backslash
    #[arg(long, value_name = "TEXT", requires = "template", value_parser = unescaped, allow_hyphen_values = true, help_heading = OWN)]
    before: Option<String>,
    /// The text between two moves [default: a line end]
    #[arg(long, value_name = "TEXT", requires = "template", value_parser = unescaped, allow_hyphen_values = true, help_heading = OWN)]
    between: Option<String>,
    /// The text after them [default: a line end]. Here and in --before, {count} is their number
    #[arg(long, value_name = "TEXT", requires = "template", value_parser = unescaped, allow_hyphen_values = true, help_heading = OWN)]
    after: Option<String>,
}

const OWN: &str = "Your own format";

impl FormFlags {
    pub fn form(&self) -> Form {
        let Self { style, header, total, template, before, between, after } = self.clone();
        let template = template.map(|it| it.framed([before, between, after]));
        Form { style, header, total, template, labels: Vec::new() }
    }
}

/// Says so if the labels that this flag gives are not written.
pub fn warn_of_unused_labels(form: &Form, flag: &str, labels: &[String]) {
    if form.numbers_pegs() && !labels.is_empty() {
        let style = form.style.name();
        remark(format!(
            "The style {style} numbers the pegs, and does not write {flag}: use --template."
        ));
    }
}

/// Replaces `\n` and the like, since a line end is hard to type in a shell.
fn unescaped(text: &str) -> Result<String, std::convert::Infallible> {
    let plain = |piece: &str| piece.replace(r"\n", "\n").replace(r"\r", "\r").replace(r"\t", "\t");
    Ok(Vec::from_iter(text.split(r"\\").map(plain)).join(r"\"))
}
