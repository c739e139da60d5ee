//! Why a request has no result.

use std::error::Error;

use hanoi_check::render::embed;
use serde::Serialize;

#[derive(Serialize)]
pub struct Failure {
    message: String,
    /// A button for each remedy, as HTML.
    buttons: String,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), buttons: String::new() }
    }

    /// Says which file it is about.
    pub fn about(self, file: &str) -> Self {
        Self { message: format!("{file}: {}", self.message), ..self }
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let own = (&error as &dyn Error).downcast_ref::<hanoi_check::Error>();
        let buttons = own.map(|own| embed::buttons(&own.remedies())).unwrap_or_default();
        Self { message: error.to_string(), buttons }
    }
}
