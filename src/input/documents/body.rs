//! A document's text as lines: one for each paragraph, and one for each row of a table.

use std::mem;

use super::format::Font;

/// The main text, with its text boxes. A box that is anchored in the middle of a line comes after
/// that line.
#[derive(Default)]
pub struct Body {
    main: PlainText,
    waiting_boxes: PlainText,
}

impl Body {
    /// The lines to which the main text or a text box's is added.
    pub fn lines(&mut self, is_in_box: bool) -> &mut PlainText {
        if is_in_box {
            return &mut self.waiting_boxes;
        }
        if self.main.is_at_line_start() && !self.waiting_boxes.text.is_empty() {
            self.main.text.push_str(&mem::take(&mut self.waiting_boxes).finish());
        }
        &mut self.main
    }

    pub fn finish(self) -> String {
        self.main.finish() + &self.waiting_boxes.finish()
    }
}

/// Text that grows at its end. A tab stands between two cells of a row.
#[derive(Default)]
pub struct PlainText {
    text: String,
    /// In a table, where the current cell's text starts.
    cell_start: Option<usize>,
}

impl PlainText {
    pub fn push(&mut self, text: &str, font: Option<Font>) {
        self.text.extend(text.chars().map(|character| match character {
            '\u{2028}' | '\u{2029}' => '\n',
            _ => font.map_or(character, |font| font.draws(character)),
        }));
    }

    /// Adds a space, unless the text is empty or already ends in white space.
    pub fn separate_words(&mut self) {
        if self.text.ends_with(|last: char| !last.is_ascii_whitespace()) {
            self.text.push(' ');
        }
    }

    /// Ends the line, even if it is empty. Empty lines at the top of a cell would break its row.
    pub fn end_line(&mut self) {
        if self.cell_start != Some(self.text.len()) {
            self.text.push('\n');
        }
    }

    /// Ends the line, unless it is empty.
    pub fn start_line(&mut self) {
        if !self.is_at_line_start() {
            self.end_line();
        }
    }

    pub fn is_in_row(&self) -> bool {
        self.cell_start.is_some()
    }

    pub fn start_row(&mut self) {
        self.end_row();
        self.cell_start = Some(self.text.len());
    }

    pub fn end_cell(&mut self) {
        let start = self.cell_start.unwrap_or(self.text.len());
        let cell = self.text[start..].trim_ascii_end();
        // A cell of several lines is a column of text, and its last line belongs to no row.
        let separator = if cell.contains('\n') { '\n' } else { '\t' };
        self.text.truncate(start + cell.len());
        self.text.push(separator);
        self.cell_start = Some(self.text.len());
    }

    pub fn end_row(&mut self) {
        if self.cell_start.take() == Some(self.text.len()) && self.text.ends_with('\t') {
            self.text.pop();
        }
        self.start_line();
    }

    pub fn finish(mut self) -> String {
        self.end_row();
        self.text
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }
}
