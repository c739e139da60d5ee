//! The last list of moves in any text, as the code that holds it would evaluate it.

use std::ops::Range;

use super::{AnswerForm, changes, hidden, lists, marked};

/// The last list that is assigned to `moves`, or else the last list of moves.
pub struct FinalList {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Its items, without comments and with the terms of a sum joined.
    pub items: String,
    /// How code changes it, if it is assigned to a name and is changed.
    pub change: Option<String>,
}

impl FinalList {
    pub fn in_text(text: &str) -> Option<Self> {
        let hidden::WithoutThoughts { text, offset, .. } = hidden::without_thoughts(text);
        let (visible, all) = (hidden::without_programs(&text), 0..text.len());
        let lower = visible.to_ascii_lowercase();
        let assigned = marked::assigned(&visible, &lower, all.clone()).map(|(_, list)| list);
        let list = assigned.or_else(|| lists::last_bare(&visible, all))?;
        let sum = lists::Sum::at(&visible, list.span.clone())?;
        // A program may print its list in a wrapper, as in `Ok([...])`, and that changes nothing.
        let is_code =
            list.form == AnswerForm::Assigned || changes::statement(&list, &text).contains('=');
        Some(Self {
            span: offset + list.span.start..offset + list.span.end,
            items: lists::without_comments(&sum.joined),
            change: if is_code { changes::to_list(&list, &text, &lower) } else { None },
        })
    }
}
