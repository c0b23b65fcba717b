//! `cargo xtask page-test`: the page of `trace --html`, used in a real browser.

use crate::pictures::{classic_board, open};
use anyhow::{Context, Result, ensure};
use engine::{Options, Program};
use render::board::Board;
use serde_json::{Value, json};
use verify::Chromium;

type Test = fn(&mut Chromium) -> Result<()>;

pub fn run() -> Result<()> {
    let tests: [(&str, Test); 9] = [
        ("every step shows what Rust drew", every_step),
        ("keys, buttons and the scrubber move", controls),
        ("keys work after a click", keys_after_a_click),
        ("the address holds the step", address),
        ("every exercise is legible at 1280×720", every_exercise),
        ("autoplay runs to the end", autoplay),
        ("callbacks move, unless motion is reduced", motion),
        ("a program's text stays text", hostile_text),
        ("it fits a projector and a phone, light and dark", sizes),
    ];
    let mut browser = Chromium::launch()?;
    for (name, test) in tests {
        browser.set_size(1280, 720)?;
        test(&mut browser).with_context(|| format!("failed: {name}"))?;
        let errors = browser.uncaught_errors()?;
        ensure!(errors.is_empty(), "failed: {name}: {errors:?}");
        println!("ok: {name}");
    }
    Ok(())
}

const NEXT: &str = "document.querySelector('[name=next]')";
const PLAY: &str = "document.querySelector('[name=play]')";
const SCRUBBER: &str = "document.querySelector('.scrubber')";
const SPEED: &str = "document.querySelector('.speed')";

fn expect(browser: &mut Chromium, expression: &str, expected: impl Into<Value>) -> Result<()> {
    let (found, expected) = (browser.evaluate(expression)?, expected.into());
    ensure!(
        found == expected,
        "`{expression}` is {found}, not {expected}"
    );
    Ok(())
}

fn expect_step(browser: &mut Chromium, step: usize) -> Result<()> {
    expect(browser, &format!("{SCRUBBER}.valueAsNumber"), step + 1)
}

fn every_step(browser: &mut Chromium) -> Result<()> {
    let (board, _) = classic_board()?;
    open(browser, &board, 0)?;
    let last = board.steps().len() - 1;
    let forwards = (0..last).map(|step| (step, "ArrowRight"));
    for (step, key) in forwards.chain((0..=last).rev().map(|step| (step, "ArrowLeft"))) {
        let summary = "(root) => [...root.querySelectorAll('.story, .panel, .panel .card.fresh, [aria-current]')]
            .map((part) => part.textContent).join('|')";
        let drawn = json!(board.html(step));
        let expected =
            format!("({summary})(new DOMParser().parseFromString({drawn}, 'text/html'))");
        let expected = browser.evaluate(&expected)?;
        expect(browser, &format!("({summary})(document)"), expected)?;
        browser.press(key)?;
    }
    Ok(())
}

fn controls(browser: &mut Chromium) -> Result<()> {
    let (board, start) = classic_board()?;
    open(browser, &board, start)?;
    expect_step(browser, start)?;
    let (first_line, last) = (board.step_of_line(0), board.steps().len() - 1);
    let moves = [
        ("End", last),
        ("Home", 0),
        ("p", first_line),
        ("p", board.step_of_line(1)),
        ("Shift+P", first_line),
    ];
    for (key, step) in moves {
        browser.press(key)?;
        expect_step(browser, step)?;
    }
    browser.press("t")?;
    expect(
        browser,
        "document.querySelector('.clock').textContent",
        "303 ms",
    )?;
    browser.evaluate(&format!(
        "{SCRUBBER}.value = 3; {SCRUBBER}.dispatchEvent(new Event('input')); {NEXT}.focus()"
    ))?;
    browser.press("Enter")?;
    expect_step(browser, 3)?;
    expect(
        browser,
        "document.querySelector('.narration').ariaLive",
        "polite",
    )
}

fn keys_after_a_click(browser: &mut Chromium) -> Result<()> {
    let (board, _) = classic_board()?;
    for control in [NEXT, SPEED] {
        open(browser, &board, 0)?;
        let click = format!(
            "{control}.dispatchEvent(new Event('pointerdown', {{ bubbles: true }})), {control}.focus()"
        );
        browser.evaluate(&click)?;
        browser.press("ArrowRight")?;
        expect_step(browser, 1)?;
        expect(browser, &format!("{SPEED}.value"), "1")?;
        browser.evaluate(&click)?;
        browser.press(" ")?;
        expect(browser, &format!("{PLAY}.textContent"), "Pause")?;
    }
    Ok(())
}

fn address(browser: &mut Chromium) -> Result<()> {
    let (board, _) = classic_board()?;
    open(browser, &board, 4)?;
    expect(browser, "location.hash", "#step-5")?;
    browser.evaluate(
        "location.hash = '#step-9', new Promise((done) => addEventListener('hashchange', () => done()))",
    )?;
    expect_step(browser, 8)
}

fn every_exercise(browser: &mut Chromium) -> Result<()> {
    let course = course::Course::open(xtask::root())?;
    for exercise in course.exercises() {
        let program = exercise.program()?;
        let board = Board::new(program, &engine::traced_run(program, &Options::default()));
        open(browser, &board, board.steps().len() - 1)?;
        let facts = "((find) => [
            find('.console ol').scrollTop,
            parseFloat(getComputedStyle(find('.source li')).fontSize) >= 13,
            document.querySelectorAll('.given li').length,
            find('.stage').scrollHeight <= find('.stage').clientHeight,
        ])((selector) => document.querySelector(selector))";
        let expected = json!([0, true, program.given().len() - 1, true]);
        expect(browser, facts, expected).context(exercise.id.clone())?;
    }
    Ok(())
}

fn autoplay(browser: &mut Chromium) -> Result<()> {
    let (board, _) = classic_board()?;
    let last = board.steps().len() - 1;
    open(browser, &board, last - 2)?;
    browser.evaluate(&format!("{SPEED}.selectedIndex = 2"))?;
    browser.press(" ")?;
    browser.evaluate(&format!(
        "new Promise((done) => setInterval(() => {PLAY}.textContent === 'Play' && done(), 50))"
    ))?;
    expect_step(browser, last)
}

fn motion(browser: &mut Chromium) -> Result<()> {
    let (board, step) = classic_board()?;
    for (preference, moving) in [("no-preference", 1), ("reduce", 0)] {
        let feature = json!({ "name": "prefers-reduced-motion", "value": preference });
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({ "features": [feature] }),
        )?;
        open(browser, &board, step - 1)?;
        expect(
            browser,
            &format!("{NEXT}.click(), document.querySelectorAll('.flying').length"),
            moving,
        )?;
    }
    expect(browser, "document.getAnimations().length", 0)
}

fn hostile_text(browser: &mut Chromium) -> Result<()> {
    let markup = "</script><!--<script><img src=x onerror=window.hacked=1>";
    let code = format!(
        "const text = {{ ['{markup}']() {{ console.log('{markup}\\x1b[31m'); }} }};
         setTimeout(Object.values(text)[0]); // {markup}"
    );
    let program = Program::parse("<img src=x>.js", &code)?;
    let board = Board::new(&program, &engine::traced_run(&program, &Options::default()));
    open(browser, &board, 0)?;
    for _ in board.steps() {
        browser.press("ArrowRight")?;
        expect(
            browser,
            "[document.images.length, document.scripts.length, 'hacked' in window]",
            json!([0, 2, false]),
        )?;
    }
    expect(
        browser,
        "document.querySelector('.console li').textContent",
        format!("{markup}\\x1b[31m"),
    )
}

fn sizes(browser: &mut Chromium) -> Result<()> {
    let (board, step) = classic_board()?;
    open(browser, &board, step)?;
    let overflow = |side| format!("document.documentElement.scroll{side} > inner{side}");
    expect(browser, &overflow("Height"), false)?;
    let overlaps = "((boxes) => boxes.some((a) => boxes.some((b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)))
        ([...document.querySelectorAll('.panel')].map((panel) => panel.getBoundingClientRect()))";
    let is_stack_shown = "document.querySelector('.stack').getBoundingClientRect().bottom
        <= document.querySelector('.controls').getBoundingClientRect().top";
    for (width, height) in [(844, 390), (360, 640)] {
        browser.set_size(width, height)?;
        expect(browser, &overflow("Width"), false)?;
        expect(browser, overlaps, false)?;
        expect(browser, is_stack_shown, true)?;
    }
    let mut backgrounds = Vec::new();
    for dark in [false, true] {
        browser.set_dark(dark)?;
        backgrounds.push(browser.evaluate("getComputedStyle(document.body).backgroundColor")?);
    }
    ensure!(backgrounds[0] != backgrounds[1], "dark looks like light");
    Ok(())
}
