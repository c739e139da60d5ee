//! Messages for people, and the flags that colour or silence them.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::text::printable;

static IS_QUIET: AtomicBool = AtomicBool::new(false);

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Messages")]
pub struct MessageFlags {
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", alias = "colour")]
    color: clap::ColorChoice,
    /// Leave out what is only for people to read, except errors
    #[arg(short, long, global = true)]
    quiet: bool,
}

impl MessageFlags {
    pub fn apply(&self) {
        IS_QUIET.store(self.quiet, Ordering::Relaxed);
        let choice = match self.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        };
        choice.write_global();
    }
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Ordering::Relaxed)
}

/// Tells the user something beside the results.
pub fn remark(text: impl AsRef<str>) {
    if !is_quiet() {
        // Losing a remark is no reason to lose the results.
        let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
    }
}
