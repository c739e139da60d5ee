//! Scans records, and handles those that stand between one item and the next.

use std::io;

use super::context::TextKind;
use super::run::{Certainty, Count};
use super::{Reader, RunEnd};
use crate::findings;
use crate::limits::MAX_IDLE_BYTES;
use crate::setup::Comment;
use crate::text::Excerpt;
use crate::text::lines::line_ends;
use crate::transcript::record::{Content, ParsedMove, Record};
use crate::transcript::scan::WINDOW_BYTES;
use crate::transcript::skipped::{Reason, Skipped};

/// The most skipped lines that a report lists.
const MOST_LISTED: usize = 10_000;

impl Reader<'_> {
    /// Lets go of the bytes of records that have all been taken.
    pub(super) fn release(&mut self) {
        let lines = line_ends(&self.buffer.unused()[..self.scanned]);
        self.buffer.advance(std::mem::take(&mut self.scanned), lines);
        self.span = 0..0;
    }

    /// Scans until there is a record, or says why there is none.
    fn scan(&mut self) -> io::Result<Option<RunEnd>> {
        while self.records.is_empty() {
            self.release();
            self.buffer.fill(WINDOW_BYTES)?;
            if self.layouts.len() > 1 {
                let begun = self.layouts.partition_point(|&(start, _)| start <= self.buffer.offset);
                self.learned = self.layouts[begun.saturating_sub(1)].1.clone();
            }
            let (layout, text) = (&self.learned.layout, self.buffer.unused());
            let before = self.scanner.state();
            if self.buffer.offset.saturating_sub(self.idle_since) > MAX_IDLE_BYTES {
                return Ok(Some(RunEnd::Idle));
            } else if text.is_empty() {
                return Ok(Some(RunEnd::EndOfText));
            } else if self.learned.profile.has_shuffled_steps {
                (self.records, self.scanned) = (self.scanner.all_by_step(layout, text), text.len());
            } else {
                self.scanned = self.scanner.step(layout, text, &mut self.records);
            }
            self.is_lone_record = self.records.len() == 1 && self.scanner.state() == before;
        }
        Ok(None)
    }

    /// Takes everything up to the run's next item, or says why it has none.
    pub(super) fn skip_to_item(&mut self) -> io::Result<Option<RunEnd>> {
        loop {
            if let Some(end) = self.scan()? {
                return Ok(Some(end));
            }
            if !self.take_other() {
                return Ok(self.run.boundary.map(|_| RunEnd::Boundary));
            }
            self.records.pop_front();
        }
    }

    /// Handles the next record, unless it is an item or the next run's.
    fn take_other(&mut self) -> bool {
        let Record { content, span } = &mut self.records[0];
        let is_in_preamble =
            self.buffer.offset + (span.start as u64) < self.learned.profile.preamble_end;
        if is_in_preamble && self.run.moves == 0 && matches!(content, Content::Malformed(..)) {
            *content = Content::Skipped(Skipped::new("preamble", Reason::Preamble));
        }
        let (Record { content, span }, run, learned) =
            (&self.records[0], &mut self.run, &*self.learned);
        let line = || self.buffer.line_at(span.start);
        let excerpt = || self.buffer.excerpt(span.clone());
        match content {
            Content::Comment(Comment::Header(_)) if run.moves > 0 || self.header.is_some() => {
                run.end(Certainty::Certain, "header");
                return false;
            }
            Content::Comment(Comment::Header(setup)) => {
                self.header = Some(((**setup).clone(), excerpt()))
            }
            Content::Comment(Comment::Total(total)) => {
                let value = i64::try_from(*total).unwrap_or(i64::MAX);
                run.add_count(Count { value, line: line(), may_be_input: false });
            }
            Content::Skipped(skipped) => {
                // A run without moves shows only in its total.
                let has_surely_ended = run.boundary == Some(Certainty::Certain);
                if has_surely_ended && (skipped.reason, skipped.count) == (Reason::Total, Some(0)) {
                    return false;
                }
                let Skipped { reason, rule, .. } = *skipped;
                if self.lists_skipped && run.notes.skipped.len() < MOST_LISTED {
                    let Excerpt { line, text, .. } = excerpt();
                    let (reason, rule) = (reason.to_string(), rule.into());
                    run.notes.skipped.push(findings::Skipped { line, reason, rule, text });
                }
                if !matches!(reason, Reason::Board | Reason::Drawing | Reason::Ignored) {
                    let is_heading = skipped.ends_as_prompt && !skipped.asks_for_size;
                    let words = &self.buffer.unused()[span.clone()];
                    let kind = TextKind::Line { reason, rule, is_heading };
                    run.notes.context.add(run.moves, kind, words, excerpt);
                }
                run.skip(skipped, learned, line(), excerpt);
            }
            &Content::Prefix { is_prompt } => {
                let prompt = Skipped::new("prefix", Reason::Prompt);
                run.try_boundary(&Skipped { asks_for_size: is_prompt, ..prompt }, &learned.profile);
                run.was_asked |= is_prompt;
                // Bare numbers after a prompt may be what was typed at it.
                self.title = (!is_prompt || learned.layout.has_bare_numbers()).then(excerpt);
                self.has_prefix = true;
            }
            Content::Move(ParsedMove { step: Some(step), .. }) if run.is_restarted_by(step) => {
                run.end(Certainty::Likely, "steps-restart");
                return false;
            }
            Content::Move(_) if run.moves_left() == Some(0) => {
                run.end(Certainty::Certain, "counted-out");
                return false;
            }
            // A picture alone starts no run.
            Content::Board(_) if !learned.layout.is_boards() && run.boundary.is_some() => {}
            Content::Move(_) | Content::Board(_) | Content::Malformed(..) => return false,
        }
        true
    }
}
