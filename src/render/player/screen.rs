//! What the player looks like.

use anstyle::{AnsiColor, Style};

use super::{Player, SPEEDS};
use crate::render::board::Board;
use crate::render::colour::{BOLD, Colour, DIM, clip, styled, width, wrap};
use crate::render::report::{counted, headline, puzzle_text, verdict_style};
use crate::text::{Excerpt, printable};

const WASTE: Style = AnsiColor::Yellow.on_default().bold();
const FAULT: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default();
/// The room between the board and the transcript's text, for a line's number and its marks.
const GUTTER_COLUMNS: usize = 12;
/// The most lines of the transcript that are shown, unless the board is taller.
const SOURCE_ROWS: usize = 9;
/// The rows kept free for the caption, so that the board stands still.
const CAPTION_ROWS: usize = 3;

impl Player<'_> {
    /// Exactly `rows` lines of at most `columns`.
    pub fn screen(&self, columns: usize, rows: usize, colour: Colour) -> Vec<String> {
        let (mut lines, footer) = (self.header(), [self.timeline(columns), self.prompt(columns)]);
        let room = rows.saturating_sub(lines.len() + CAPTION_ROWS + footer.len() + 1);
        lines.extend(self.stage(columns, room));
        lines.push(String::new());
        lines.extend(self.caption(columns));
        lines.resize(rows.saturating_sub(footer.len()), String::new());
        lines
            .iter()
            .chain(&footer)
            .take(rows)
            .map(|line| colour.apply(clip(line, columns)))
            .collect()
    }

    fn board(&self) -> Board<'_> {
        Board { position: &self.position, names: self.replay.names(), numbers: self.disk_numbers }
    }

    fn header(&self) -> Vec<String> {
        let report = self.replay.report();
        let verdict = styled(verdict_style(report.verdict), report.verdict.name());
        vec![
            format!("{verdict}: {}", styled(BOLD, printable(headline(report)))),
            styled(DIM, format!("{} · {}", self.title, puzzle_text(report).unwrap_or_default())),
            String::new(),
        ]
    }

    /// The board, with the transcript beside it or under it, in at most `rows`.
    fn stage(&self, columns: usize, rows: usize) -> Vec<String> {
        let mut lines = self.board().draw(columns);
        // The first line stands for all, so that the layout does not change from move to move.
        let typical = self.replay.line(1).map_or(0, |excerpt| width(excerpt.text.trim()));
        let fits = |towers: &_| towers + GUTTER_COLUMNS + typical <= columns && lines.len() <= rows;
        let Some(towers) = self.board().towers_width().filter(fits) else {
            if lines.len() > rows {
                lines = self.board().list(columns);
            }
            if lines.len() > rows {
                lines.truncate(rows.saturating_sub(1));
                lines.push(styled(DIM, "… the window is too low for the other pegs"));
            }
            lines.push(String::new());
            lines.extend(self.source(rows.saturating_sub(lines.len()).clamp(1, SOURCE_ROWS)));
            return lines;
        };
        let source = self.source(SOURCE_ROWS.clamp(lines.len(), rows));
        let padding = std::iter::repeat_n(String::new(), source.len() - lines.len());
        let beside = |(board, line): (String, String)| {
            format!("{board}{}{line}", " ".repeat(towers + 1 - width(&board)))
        };
        padding.chain(lines).zip(source).map(beside).collect()
    }

    /// This many rows of the transcript, round the current move's line.
    fn source(&self, rows: usize) -> Vec<String> {
        let last = self.replay.last_frame();
        let first = self.frame.saturating_sub(rows / 2).min((last + 1).saturating_sub(rows)).max(1);
        let lines: Vec<_> = (first..first + rows).map(|frame| self.replay.line(frame)).collect();
        let highest = lines.iter().flatten().map(|excerpt| excerpt.line).max().unwrap_or(0);
        let digits = highest.to_string().len().max(3);
        let row = |(frame, excerpt): (usize, Option<Excerpt>)| {
            let Some(Excerpt { line, text, marked }) = excerpt else { return String::new() };
            let (pointer, plain) = if frame == self.frame { ('>', BOLD) } else { (' ', DIM) };
            let (sign, style) = self.mark(frame).unwrap_or(('│', plain));
            let (before, after) = (text[..marked.start].trim_start(), &text[marked.end..]);
            let gutter = styled(style, format!("{pointer} {line:>digits$} {sign} "));
            [gutter, styled(DIM, before), styled(style, &text[marked]), styled(DIM, after)].concat()
        };
        (first..).zip(lines).map(row).collect()
    }

    /// The marked frames, each with its sign and colour.
    fn marks(&self) -> impl Iterator<Item = (usize, (char, Style))> {
        let waste = self.replay.waste().map(|(frame, _)| (frame, ('▲', WASTE)));
        let fault = self.replay.fault().map(|(frame, _)| (frame, ('✕', FAULT)));
        waste.into_iter().chain(fault)
    }

    fn mark(&self, frame: usize) -> Option<(char, Style)> {
        self.marks().find_map(|(at, mark)| (at == frame).then_some(mark))
    }

    /// What has just happened, and what there is to say about it.
    fn caption(&self, columns: usize) -> Vec<String> {
        let (replay, frame) = (self.replay, self.frame);
        let number = format!("move {frame} of {}", replay.last_frame());
        let mut lines = vec![styled(BOLD, if frame == 0 { "start" } else { &number })];
        if let Some(&made) = frame.checked_sub(1).and_then(|index| replay.moves().get(index)) {
            lines[0] += &format!(": {}", self.board().describe(made));
        }
        if let Some(&Some(left)) = self.distances.get(frame) {
            lines[0] += &styled(DIM, format!(" · {} from the goal", counted(left, "move")));
        }

        let mut remark = |style, text: String| {
            lines.extend(wrap(&printable(text), columns).iter().map(|line| styled(style, line)));
        };
        if let Some((_, reason)) = replay.waste().filter(|&(at, _)| at == frame) {
            remark(WASTE, format!("▲ first wasted move: {reason}"));
        }
        if let Some((_, fault)) = replay.fault().filter(|&(at, _)| at == frame) {
            remark(FAULT, format!("✕ {}: {}", replay.report().verdict.name(), fault.message));
        }
        if frame == replay.last_frame() {
            replay.limit_note().into_iter().for_each(|limit| remark(NOTE, limit));
        }
        if let Some(diagnosis) = &replay.report().diagnosis
            && (frame == replay.last_frame() || self.mark(frame).is_some())
        {
            remark(NOTE, format!("diagnosis: {}", diagnosis.message));
        }
        lines
    }

    /// The whole run as a bar, with the marks and the current frame on it.
    fn timeline(&self, columns: usize) -> String {
        let state = if self.is_playing() { "playing" } else { "paused" };
        let status = format!(" {state:>7} {:>5}/s", SPEEDS[self.speed]);
        let length = columns.saturating_sub(status.len()).max(1);
        let cell = |frame: usize| frame * (length - 1) / self.replay.last_frame().max(1);
        let mut bar = vec![('─', DIM); length];
        bar[..cell(self.frame)].fill(('━', NOTE));
        self.marks().for_each(|(frame, mark)| bar[cell(frame)] = mark);
        bar[cell(self.frame)] = ('●', self.mark(self.frame).map_or(NOTE, |(_, style)| style));
        let segment = |cells: &[(char, Style)]| {
            styled(cells[0].1, cells.iter().map(|&(sign, _)| sign).collect::<String>())
        };
        bar.chunk_by(|left, right| left.1 == right.1).map(segment).chain([status]).collect()
    }

    /// The question being asked, or a notice, or else as many of the keys as fit.
    fn prompt(&self, columns: usize) -> String {
        if let Some(typed) = &self.typed {
            return format!("go to move (0-{}): {typed}_", self.replay.last_frame());
        }
        if let Some(notice) = self.notice {
            return styled(NOTE, notice);
        }
        let keys = [
            Some(("q", "quit")),
            Some(("←→", "step")),
            Some(("space", "play")),
            self.replay.fault().map(|_| ("f", "fault")),
            self.replay.waste().map(|_| ("w", "first waste")),
            Some(("g", "go to")),
            Some(("+-", "speed")),
            Some(("home end", "start, end")),
        ];
        let mut line = String::new();
        for (key, action) in keys.into_iter().flatten() {
            let hint = format!("{} {}  ", styled(BOLD, key), styled(DIM, action));
            if width(&line) + width(&hint) <= columns {
                line += &hint;
            }
        }
        line
    }
}
