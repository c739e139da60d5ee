//! The terminal player: its place in a replay, and what each action does. It has no I/O.

mod screen;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::replay::Replay;
use crate::check::DiskNumbers;
use crate::kernel::{Move, Position};
use crate::text::printable;

/// In moves a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 50, 250, 2_000, 20_000];
/// The most digits that a typed move number can have.
const MOST_DIGITS: usize = 9;

/// What the user can ask for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Action {
    /// Pause, and go this many frames on, or as many as there are.
    Step(isize),
    /// Play, from the start if it is at the end; or pause.
    PlayOrPause,
    /// Go this many speeds up.
    Speed(isize),
    /// Go to the first wasted move.
    ToWaste,
    /// Go to the fault.
    ToFault,
    /// Ask for a move's number.
    Ask,
    /// Type a digit of a move's number. Other characters count for nothing.
    Digit(char),
    /// Take the last digit back.
    Erase,
    /// Go to the move whose number has been typed.
    Go,
}

/// Steps through a [`Replay`] on a screen of text. The caller supplies the keys and the clock.
#[derive(Debug)]
pub struct Player<'a> {
    replay: &'a Replay,
    title: String,
    distances: Vec<Option<u64>>,
    frame: usize,
    position: Position,
    disk_numbers: DiskNumbers,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// While playing, how much of the way to the next frame has passed.
    playing: Option<f64>,
    /// While asking for a move's number, the digits so far.
    typed: Option<String>,
    /// Why the last action did nothing.
    notice: Option<&'static str>,
}

impl<'a> Player<'a> {
    /// A player that is paused at the start, unless the replay has nothing to show.
    pub fn new(replay: &'a Replay, title: &str) -> Option<Self> {
        Some(Self {
            position: replay.puzzle()?.start().clone(),
            disk_numbers: replay.scene()?.disk_numbers,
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

    /// Whether [`Player::advance`] moves it on.
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Whether it is asking for a move's number.
    pub fn is_asking(&self) -> bool {
        self.typed.is_some()
    }

    /// Does what the user asks for.
    pub fn obey(&mut self, action: Action) {
        // Most actions stop the playing and the typing.
        let (playing, typed) = (self.playing.take(), self.typed.take());
        self.notice = None;
        match action {
            Action::Step(frames) => self.seek(self.frame.saturating_add_signed(frames)),
            Action::PlayOrPause if playing.is_some() => {}
            Action::PlayOrPause if self.frame == self.replay.last_frame() => {
                self.seek(0);
                self.playing = Some(0.0);
            }
            Action::PlayOrPause => self.playing = Some(1.0),
            Action::Speed(steps) => {
                self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
                self.playing = playing;
            }
            Action::ToWaste if let Some((frame, _)) = self.replay.waste() => self.seek(frame),
            Action::ToWaste => self.notice = Some("there is no wasted move to show"),
            Action::ToFault if let Some((frame, _)) = self.replay.fault() => self.seek(frame),
            Action::ToFault => self.notice = Some("there is no fault to show"),
            Action::Ask => self.typed = Some(String::new()),
            Action::Digit(digit) => {
                let digits = typed.iter().flat_map(|typed| typed.chars()).chain([digit]);
                self.typed = Some(digits.filter(char::is_ascii_digit).take(MOST_DIGITS).collect());
            }
            Action::Erase => self.typed = typed.and_then(|mut typed| typed.pop().map(|_| typed)),
            Action::Go => self.seek(typed.and_then(|it| it.parse().ok()).unwrap_or(self.frame)),
        }
    }

    /// Plays on for this long, and pauses at the end.
    pub fn advance(&mut self, time: Duration) {
        let Some(passed) = self.playing else { return };
        let frames = passed + time.as_secs_f64() * f64::from(SPEEDS[self.speed]);
        self.seek(self.frame.saturating_add(frames as usize));
        self.playing = (self.frame < self.replay.last_frame()).then_some(frames.fract());
    }

    /// Goes to a frame. A position does not restrict routes, so any move can be played backwards.
    fn seek(&mut self, frame: usize) {
        let (moves, frame) = (self.replay.moves(), frame.min(self.replay.last_frame()));
        let (now, then) = (self.frame.min(moves.len()), frame.min(moves.len()));
        let onward = moves[now..then.max(now)].iter().copied();
        let back = moves[then.min(now)..now].iter().rev().map(|made| Move::new(made.to, made.from));
        for made in onward.chain(back) {
            // A replay holds only moves that the kernel accepted.
            let _ = self.position.play(made);
        }
        self.frame = frame;
    }
}
