//! The records of one line, or of one move on a line that has several.

use std::collections::VecDeque;
use std::ops::Range;

use super::passage::Passage;
use super::{Scanner, push};
use crate::setup::Comment;
use crate::text::{HashSign, Kind, Lexer, Phrase, Sense, Token};
use crate::transcript::board::{Fragment, is_picture_row};
use crate::transcript::layout::{Found, Layout, Spacing, native};
use crate::transcript::record::{Content, ParsedMove, Record};
use crate::transcript::refusal::Malformed;
use crate::transcript::rules::heuristics::{is_prompt, peg_contents, why_no_move};
use crate::transcript::rules::{self, LineFacts};
use crate::transcript::skipped::{Reason, Skipped};

/// A move, and how far the text after it goes.
struct Located<'a> {
    found: Found<'a>,
    /// The token at which the next move on the line starts, or else the line's end.
    suffix_end: usize,
    more_follow: bool,
}

impl Scanner {
    /// Records what the passage starts with, and gives the number of bytes used.
    pub(super) fn line(
        &mut self,
        layout: &Layout,
        passage: &mut Passage,
        out: &mut VecDeque<Record>,
    ) -> usize {
        let (tokens, length) = (&passage.phrase.tokens, passage.line().len());
        let is_picture = layout.has_pictures && is_picture_row(passage.line_bytes());
        let found = if is_picture { None } else { layout.find(tokens, 0..length) };
        if layout.ignores(passage.line_bytes()) {
            let names_pegs = found.is_some() || (layout.is_native() && length > 1);
            let skipped = Skipped { names_pegs, ..Skipped::new("ignored", Reason::Ignored) };
            return self.pass_line(layout, passage, Some(Content::Skipped(skipped)), out);
        }
        let content = if layout.is_native() {
            self.native_line(layout, passage)
        } else if let Some(skipped) = layout.known_skip(tokens, length) {
            Some(Content::Skipped(skipped))
        } else if let Some(found) = found {
            let located = locate(layout, passage, found);
            match instead_of_move(layout, passage, &located) {
                None => return self.take_move(layout, passage, &located, out),
                other => other,
            }
        } else {
            self.line_without_move(layout, passage, is_picture)
        };
        let used = self.pass_line(layout, passage, content, out);
        self.take_boards(layout, passage, 0..used, out)
    }

    fn native_line(&self, layout: &Layout, passage: &Passage) -> Option<Content> {
        let line = passage.raw_line();
        if line.is_empty() {
            return None;
        }
        let is_whole =
            !self.state.is_mid_line && (passage.line_end.is_some() || passage.comment().is_some());
        match native::parse(line, &layout.dialect) {
            Some(made) if is_whole => Some(Content::Move(ParsedMove::native(&made, passage.text))),
            _ => Some(Content::Malformed(Malformed::NotNative, "not-native")),
        }
    }

    /// `None` for a line that is blank, only closes a list, or is a board that gives a move.
    fn line_without_move(
        &self,
        layout: &Layout,
        passage: &Passage,
        is_picture: bool,
    ) -> Option<Content> {
        let (tokens, raw) = (passage.line(), passage.raw_line());
        let shows_board =
            !passage.fragments_before(passage.line_end.unwrap_or(usize::MAX)).is_empty();
        if tokens.is_empty() && shows_board {
            let style = layout.boards.as_ref()?;
            let reason = if style.is_drawn() { Reason::Drawing } else { Reason::Board };
            return if layout.is_boards() {
                None
            } else {
                Some(Content::Skipped(Skipped::new(style.name(), reason)))
            };
        }
        if tokens.is_empty() && (self.state.is_mid_line || raw.iter().all(Token::is_list_sign)) {
            return None;
        }
        let words = LineFacts::new(layout, tokens);
        rules::whole_line(&LineFacts { raw, shows_board, is_picture, ..words })
    }

    /// Records what a whole line is, or its comment if that means something.
    fn pass_line(
        &mut self,
        layout: &Layout,
        passage: &Passage,
        content: Option<Content>,
        out: &mut VecDeque<Record>,
    ) -> usize {
        let comment = match content {
            None | Some(Content::Skipped(_)) => self.comment_record(layout, passage),
            Some(_) => None,
        };
        match (comment, content, passage.line_span()) {
            (Some(comment), ..) => out.push_back(comment),
            (None, Some(content), Some(span)) => push(out, content, span),
            _ => {}
        }
        self.state.is_mid_line = passage.line_end.is_none();
        self.state.is_in_comment = self.state.is_mid_line && passage.comment().is_some();
        passage.line_end.unwrap_or_else(|| cut_point(layout, passage))
    }

    /// A header or a total. It stands alone on its line or, in the JSON style, is a key's value.
    fn comment_record(&self, layout: &Layout, passage: &Passage) -> Option<Record> {
        let (span, line) = (passage.comment()?, passage.line());
        if self.state.is_mid_line || line.len() > 1 || line.iter().any(Token::is_slot) {
            return None;
        }
        let text = &passage.text[span.clone()];
        let content = match Comment::read(&String::from_utf8_lossy(text)) {
            Some(comment) => Content::Comment(comment),
            None if passage.raw_line().is_empty() && is_heading_with_move(layout, text) => {
                Content::Malformed(Malformed::OtherWording, "move-in-heading")
            }
            None => return None,
        };
        Some(Record { content, span })
    }

    /// Records the move and what shares its line, and gives the number of bytes used.
    fn take_move(
        &mut self,
        layout: &Layout,
        passage: &mut Passage,
        Located { found, suffix_end, more_follow }: &Located,
        out: &mut VecDeque<Record>,
    ) -> usize {
        let Range { start, end } = found.tokens;
        let (prefix, span) = (&passage.phrase.body()[..start], passage.span(start..end));
        if prefix.iter().any(|token| matches!(token.kind, Kind::Word | Kind::Label)) {
            push(out, Content::Prefix { is_prompt: is_prompt(prefix) }, passage.span(0..start));
        }
        self.take_boards(layout, passage, 0..span.start, out);
        self.assembler.clear();

        let body = passage.phrase.body();
        let parsed = ParsedMove::new(layout, found, &passage.phrase.tokens, passage.text);
        let after = rules::after_move(layout, &body[end..*suffix_end], *more_follow);
        match (parsed, after) {
            // Where more moves follow, a refusal is about one of them rather than this one.
            (_, Some(refused @ Content::Malformed(..))) if !more_follow => {
                push(out, refused, passage.span(start..*suffix_end));
            }
            (Some(parsed), after) => {
                let has_remark = after.is_none() && end < *suffix_end;
                push(out, Content::Move(ParsedMove { has_remark, ..parsed }), span.clone());
                if let Some(after) = after {
                    push(out, after, passage.span(end..*suffix_end));
                }
            }
            (None, _) => {
                push(out, Content::Malformed(Malformed::Incomplete, "no-target"), span.clone())
            }
        }

        let stops_in_line = *more_follow || layout.spacing == Spacing::AcrossLines;
        let line_end = if stops_in_line { None } else { passage.line_end };
        self.state.is_mid_line = line_end.is_none();
        let used = line_end.unwrap_or(body[suffix_end - 1].span.end);
        self.take_boards(layout, passage, span.start..used, out)
    }

    /// Records the boards that are completed by the fragments which start in these bytes. Gives the
    /// end of the bytes, or of the last fragment if that is later.
    fn take_boards(
        &mut self,
        layout: &Layout,
        passage: &mut Passage,
        bytes: Range<usize>,
        out: &mut VecDeque<Record>,
    ) -> usize {
        let Some(style) = &layout.boards else { return bytes.end };
        let [first, end] = [bytes.start, bytes.end].map(|at| passage.fragments_before(at).len());
        let fragments = &mut passage.fragments[first..end];
        for Fragment { span, shows } in &mut *fragments {
            let assembled = self.assembler.add(style, std::mem::take(shows));
            // A prompt may have run into the first board. Beside moves, no board is needed.
            if assembled.is_broken && self.has_seen_board && layout.is_boards() {
                push(out, Content::Malformed(Malformed::PartOfBoard, style.name()), span.clone());
            }
            if let Some(board) = assembled.board {
                self.has_seen_board = true;
                push(out, Content::Board(board), span.clone());
            }
        }
        fragments.last().map_or(bytes.end, |last| last.span.end.max(bytes.end))
    }
}

fn locate<'a>(layout: &Layout, passage: &Passage, found: Found<'a>) -> Located<'a> {
    let (body, end) = (passage.phrase.body(), found.tokens.end);
    let line_end = (end..body.len()).find(|&at| body[at].starts_line()).unwrap_or(body.len());
    let next = layout.find(&passage.phrase.tokens, end..line_end);
    let suffix_end = next.as_ref().map_or(line_end, |next| next.tokens.start);
    Located { found, suffix_end, more_follow: next.is_some() }
}

/// What the line is, if the text round the match shows that it is no move.
fn instead_of_move(layout: &Layout, passage: &Passage, located: &Located) -> Option<Content> {
    let Located { found, suffix_end, more_follow } = located;
    let body = passage.phrase.body();
    // The disks in `[3, 2, 1] -> []` can pass for pegs, and then no line rule sees them.
    if let Some(lists) = peg_contents(passage.raw_line())
        && body[found.tokens.clone()].iter().any(|token| lists.contains(&token.span.start))
    {
        return Some(Content::Malformed(Malformed::PegContents, "peg-contents"));
    }
    // `1 2 3 4` is not two moves where the other lines have one each.
    let runs_on =
        *more_follow && *suffix_end == found.tokens.end && body[*suffix_end].gap.is_empty();
    if runs_on && found.wording.is_bare() && layout.spacing == Spacing::OneALine {
        return Some(Content::Malformed(Malformed::ExtraText, "too-many-slots"));
    }
    rules::before_move(layout, &body[..*suffix_end], found, *more_follow)
}

/// Where to go on in a line that is longer than the window. A move or a board may start in its last
/// tokens, so those are read again.
fn cut_point(layout: &Layout, passage: &Passage) -> usize {
    let line = passage.line();
    if passage.comment().is_some() {
        return passage.text.len();
    }
    if let [_, .., last] = &passage.fragments[..] {
        return last.span.start;
    }
    let kept = layout.reach().min(line.len() / 2);
    line.get(line.len() - kept).map_or(passage.text.len(), |token| token.span.start)
}

/// `### Move disk 1 from A to C` is a comment by its sign, and a move to whoever reads Markdown.
fn is_heading_with_move(layout: &Layout, comment: &[u8]) -> bool {
    let Some(heading) = comment.strip_prefix(b"##") else { return false };
    let raw: Vec<_> = Lexer::new(heading, HashSign::Plain).collect();
    let phrase = Phrase::new(&raw, &layout.dialect);
    let Some(found) = layout.find(&phrase.tokens, 0..phrase.body().len()) else { return false };
    let counts =
        |token: &Token| token.kind == Kind::Number || token.means(Sense::STEP | Sense::MOVE);
    let is_move =
        found.wording.is_sentence() || phrase.body()[..found.tokens.start].iter().all(counts);
    is_move && why_no_move(phrase.body()).is_none()
}
