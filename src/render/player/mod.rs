//! The terminal player: where it stands in a replay, and what each command does. It has no I/O.

mod screen;
#[cfg(test)]
mod tests;
mod text;

use std::time::Duration;

use super::replay::Replay;
use crate::kernel::{Move, Position};
use crate::transcript::printable;

/// In moves a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 50, 250, 2_000, 20_000];
/// No frame has a longer number.
const MOST_DIGITS: usize = 9;

/// What the user can ask for.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    /// Pause, and go this many frames on, or as many as there are.
    Step(isize),
    PlayOrPause,
    /// Go this many speeds up.
    Speed(isize),
    ToWaste,
    ToFault,
    /// Ask for a move's number.
    Ask,
    Digit(char),
    Erase,
    /// Go to the move whose number has been typed.
    Go,
}

pub struct Player<'a> {
    replay: &'a Replay,
    title: String,
    distances: Vec<Option<u64>>,
    frame: usize,
    position: Position,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// While playing, how much of the way to the next frame has passed.
    playing: Option<f64>,
    /// While asking for a move's number, the digits so far.
    typed: Option<String>,
    /// Why the last command did nothing.
    notice: Option<&'static str>,
}

impl<'a> Player<'a> {
    /// A player that is paused at the start, unless the replay has nothing to show.
    pub fn new(replay: &'a Replay, title: &str) -> Option<Self> {
        Some(Self {
            position: replay.scene()?.puzzle.start().clone(),
            replay,
            title: printable(title),
            distances: replay.distances(),
            frame: 0,
            speed: 1,
            playing: None,
            typed: None,
            notice: None,
        })
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn is_asking(&self) -> bool {
        self.typed.is_some()
    }

    pub fn obey(&mut self, command: Command) {
        // Most commands end both.
        let (playing, typed) = (self.playing.take(), self.typed.take());
        self.notice = None;
        match command {
            Command::Step(frames) => self.seek(self.frame.saturating_add_signed(frames)),
            Command::PlayOrPause if playing.is_some() => {}
            Command::PlayOrPause if self.frame == self.replay.last_frame() => {
                self.seek(0);
                self.playing = Some(0.0);
            }
            Command::PlayOrPause => self.playing = Some(1.0),
            Command::Speed(steps) => {
                self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
                self.playing = playing;
            }
            Command::ToWaste => match self.replay.waste() {
                Some((frame, _)) => self.seek(frame),
                None => self.notice = Some("there is no wasted move to show"),
            },
            Command::ToFault => match self.replay.fault() {
                Some((frame, _)) => self.seek(frame),
                None => self.notice = Some("there is no fault to show"),
            },
            Command::Ask => self.typed = Some(String::new()),
            Command::Digit(digit) => {
                let digits = typed.iter().flat_map(|typed| typed.chars()).chain([digit]);
                self.typed = Some(digits.take(MOST_DIGITS).collect());
            }
            Command::Erase => self.typed = typed.and_then(|mut typed| typed.pop().map(|_| typed)),
            Command::Go => self.seek(typed.and_then(|it| it.parse().ok()).unwrap_or(self.frame)),
        }
    }

    /// Plays on for this long, and pauses at the end.
    pub fn advance(&mut self, time: Duration) {
        let Some(passed) = self.playing else { return };
        let frames = passed + time.as_secs_f64() * f64::from(SPEEDS[self.speed]);
        self.seek(self.frame.saturating_add(frames as usize));
        self.playing = (self.frame < self.replay.last_frame()).then_some(frames.fract());
    }

    /// Winds the board to a frame. A position knows no routes, so it takes any move back.
    fn seek(&mut self, frame: usize) {
        let (moves, frame) = (self.replay.moves(), frame.min(self.replay.last_frame()));
        let (now, then) = (self.frame.min(moves.len()), frame.min(moves.len()));
        let onward = moves[now..then.max(now)].iter().copied();
        let back = moves[then.min(now)..now].iter().rev().map(|made| Move::new(made.to, made.from));
        for made in onward.chain(back) {
            let played = self.position.play(made);
            debug_assert!(played.is_ok(), "a replay holds only moves that the kernel accepted");
        }
        self.frame = frame;
    }
}
