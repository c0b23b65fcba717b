//! Puts an [`App`] on a real terminal.

use super::{App, Flow, Input, KeyCode, Size};
use crate::commands::trace;
use crate::paint;
use crate::screen::Screen;
use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyModifiers};

/// Holds the full screen until the learner quits.
pub fn run(app: &mut impl App) -> Result<()> {
    let mut screen = Screen::enter()?;
    loop {
        screen.draw(|frame| draw(app, frame))?;
        match input(screen.next_event()?).map(|input| app.handle(&input)) {
            Some(Flow::Quit) => return Ok(()),
            Some(Flow::Trace(replay)) => {
                trace::open_at_line(&replay.program, &replay.options, replay.line)?
            }
            Some(Flow::Stay) | None => {}
        }
    }
}

fn draw(app: &mut impl App, frame: &mut Frame<'_>) {
    let area = frame.area();
    let picture = app.picture(Size {
        width: area.width.into(),
        height: area.height.into(),
    });
    frame.render_widget(paint::text(&picture.lines), area);
    if let Some((column, row)) = picture.cursor {
        frame.set_cursor_position((column as u16, row as u16));
    }
}

fn input(event: Event) -> Option<Input> {
    let key = match event {
        Event::Paste(text) => return Some(Input::Paste(text)),
        Event::Key(key) => key,
        _ => return None,
    };
    // Windows reports AltGr, which types `[` and `{` on many keyboards, as Ctrl with Alt.
    let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match (key.code, held) {
        // What some terminals send for Backspace and for a line end.
        (KeyCode::Char('h'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Backspace),
        (KeyCode::Char('j'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Enter),
        (KeyCode::Char(letter), KeyModifiers::CONTROL) => Input::Control(letter),
        (code, _) => Input::Key(code),
    })
}
