//! Gives the player a screen, keys and a clock.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

use crate::cli::interrupt::Cleanup;
use crate::render::{Action, Colour, Player};

/// The least time between two pictures while playing.
const TICK: Duration = Duration::from_millis(30);
/// The size of a terminal that does not know its own.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// Whether the output goes to a terminal that can move its cursor.
pub fn is_present() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}

/// Runs the player until its user quits. Keys come from the terminal, whatever standard input is.
pub fn play(mut player: Player) -> io::Result<()> {
    let ((), _restore) = Cleanup::after(|| Ok((terminal::enable_raw_mode()?, restore)))?;
    // Resizes are noticed only from the first look for an event on.
    event::poll(Duration::ZERO)?;
    execute!(io::stdout(), EnterAlternateScreen, Hide)?;
    let mut shown = Vec::new();
    loop {
        shown = draw(&player, &shown)?;
        let drawn = Instant::now();
        let event = next_event(player.is_playing())?;
        player.advance(drawn.elapsed());
        match event {
            Some(Event::Resize(..)) => shown.clear(),
            Some(Event::Key(key)) if key.is_release() => {}
            Some(Event::Key(key)) if quits(key, &player) => return Ok(()),
            Some(Event::Key(key)) if let Some(action) = action(key.code) => player.obey(action),
            _ => {}
        }
    }
}

/// Waits for a key or a resize. While playing, it waits for one tick only.
fn next_event(is_playing: bool) -> io::Result<Option<Event>> {
    while !event::poll(TICK)? {
        // No signal comes if the shell ignores hang-ups.
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("it has been closed"));
        } else if is_playing {
            return Ok(None);
        }
    }
    event::read().map(Some)
}

fn quits(key: KeyEvent, player: &Player) -> bool {
    match key.code {
        KeyCode::Char('c' | 'd') => key.modifiers.contains(KeyModifiers::CONTROL),
        KeyCode::Esc => !player.is_asking(),
        code => matches!(code, KeyCode::Char('q' | 'Q')),
    }
}

fn action(key: KeyCode) -> Option<Action> {
    use KeyCode::*;
    Some(match key {
        Right | Down | Char('l' | 'L' | 'j' | 'J') => Action::Step(1),
        Left | Up | Char('h' | 'H' | 'k' | 'K') => Action::Step(-1),
        PageDown => Action::Step(10),
        PageUp => Action::Step(-10),
        Home => Action::Step(isize::MIN),
        End => Action::Step(isize::MAX),
        Esc => Action::Step(0),
        Char(' ') => Action::PlayOrPause,
        Char('+' | '=') => Action::Speed(1),
        Char('-') => Action::Speed(-1),
        Char('w' | 'W') => Action::ToWaste,
        Char('f' | 'F') => Action::ToFault,
        Char('g' | 'G') => Action::Ask,
        Char(digit @ '0'..='9') => Action::Digit(digit),
        Backspace => Action::Erase,
        Enter => Action::Go,
        _ => return None,
    })
}

/// Sends the rows that differ from those that are `shown`, and gives all the rows.
fn draw(player: &Player, shown: &[String]) -> io::Result<Vec<String>> {
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = size.unwrap_or(USUAL_SIZE);
    let is_plain = AutoStream::choice(&io::stdout()) == ColorChoice::Never;
    let colour = if is_plain { Colour::Plain } else { Colour::Ansi };
    let (lines, mut codes) = (player.screen(columns.into(), rows.into(), colour), Vec::new());
    for (row, line) in (0..rows).zip(&lines) {
        if shown.get(usize::from(row)) != Some(line) {
            queue!(codes, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
    }
    io::stdout().write_all(&codes)?;
    io::stdout().flush()?;
    Ok(lines)
}

/// Gives the terminal back as it was.
fn restore() {
    // If these fail, the terminal has gone, and there is nobody to tell.
    let _ = execute!(io::stdout(), Show, LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}
