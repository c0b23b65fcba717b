//! `cargo xtask pictures`: the feedback and the board in the README.

use anstyle::AnsiColor;
use anstyle_svg::Term;
use anyhow::{Context, Result};
use course::Course;
use engine::Options;
use render::board::{Area, Board};
use verify::Chromium;

/// The classic board, as the promise's callback joins its queue behind a busy stack.
pub fn classic_board() -> Result<(Board, usize)> {
    let course = Course::open(xtask::root())?;
    let mut exercises = course.exercises();
    let exercise = exercises.find(|exercise| exercise.id == "puppy-and-timer");
    let program = exercise
        .context("the exercise puppy-and-timer has gone")?
        .program()?;
    let board = Board::new(program, &engine::traced_run(program, &Options::default()));
    let mut steps = board.steps().iter();
    let step = steps.position(|step| !step.panel(Area::Microtasks).cards.is_empty());
    Ok((board, step.context("it queues no microtask")?))
}

/// Shows the page of `board` in `browser`.
pub fn open(browser: &mut Chromium, board: &Board, step: usize) -> Result<()> {
    let page = tempfile::Builder::new().suffix(".html").tempfile()?;
    board.write_page(step, std::io::BufWriter::new(&page))?;
    Ok(browser.open_file(page.path())?)
}

pub fn run() -> Result<()> {
    draw_feedback()?;
    draw_board()
}

fn draw_feedback() -> Result<()> {
    let (exercise, answer) = ("timer-and-promise", "swan, owl, wren, crow, lark");
    let mut looplings = xtask::looplings();
    looplings.args(["grade", exercise, "--no-save", "--answer", answer]);
    let feedback = String::from_utf8(looplings.env("CLICOLOR_FORCE", "1").output()?.stdout)?;
    let screen = format!("$ looplings grade {exercise} --answer \"{answer}\"\n{feedback}");
    let picture = Term::new()
        .fg_color(AnsiColor::Black.into())
        .bg_color(AnsiColor::BrightWhite.into())
        .render_svg(&screen);
    std::fs::write(xtask::root().join("docs").join("feedback.svg"), picture)?;
    println!("updated docs/feedback.svg");
    Ok(())
}

fn draw_board() -> Result<()> {
    let (board, step) = classic_board()?;
    let mut browser = Chromium::launch()?;
    browser.set_size(1400, 820)?;
    browser.set_dark(false)?;
    open(&mut browser, &board, step)?;
    std::fs::write(
        xtask::root().join("docs").join("board.png"),
        browser.screenshot()?,
    )?;
    println!("updated docs/board.png");
    Ok(())
}
