// What visitors do, from start to end.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { looplings, scratch, serve, visit, Visitor, type Check } from "./harness.ts";

const printed = async (id: string) => (await looplings(["run", id])).trim().split("\n");
const stepShown = async (visitor: Visitor) => Number(/\d+/.exec(await visitor.sees(".place", "Step")));

async function solve(visitor: Visitor, id: string) {
  await visitor.sees("h1", id);
  await visitor.answer((await printed(id)).join("\n"));
  await visitor.sees(".verdict", "Correct");
}

export const journeys: Record<string, Check> = {
  async "a first prediction shows its belief beside the board"(visitor) {
    await visitor.open("");
    await visitor.sees("textarea");
    await visitor.inspect("home");
    await visitor.answer("one\nfour\ntwo\nthree");
    await visitor.sees(".marked .wrong", "two");
    await visitor.sees(".belief");
    await visitor.sees(".narration", "three");
    await visitor.inspect("wrong");
    await visitor.press("Try again");
    await visitor.answer("three\ntwo");
    await visitor.sees(".verdict", "Correct");
  },

  async "a lesson asks in place, and leads to exercises with addresses"(visitor) {
    await visitor.open("lesson-02-callback-queue.html#question-1");
    await visitor.sees("textarea");
    await visitor.inspect("lesson");
    await visitor.answer("certainly not this");
    await visitor.sees(".verdict.wrong");
    await visitor.sees(".board");
    await visitor.inspect("lesson-wrong");
    await visitor.press("I have read this");
    await visitor.page.waitForFunction(() => location.hash.startsWith("#/exercise/"));
    const first = visitor.page.url().split("/").at(-1) ?? "";
    await visitor.press("Hint");
    await visitor.sees(".hint", "Hint 1");
    await solve(visitor, first);
    await visitor.inspect("right");
    await visitor.press("Next");
    await visitor.sees("h1", "Exercise 2");
    await visitor.page.waitForFunction((first) => !location.hash.endsWith(first), {}, first);
    await visitor.page.evaluate(() => history.back());
    await visitor.sees("h1", first);
    await visitor.open("");
    await visitor.sees(".lessons small", "1 of");
  },

  async "an exercise opens its board at the mistake"(visitor) {
    await visitor.open("#/exercise/timer-and-promise");
    await visitor.answer("swan, owl, wren, crow, lark");
    await visitor.sees(".belief");
    await visitor.sees(".console .fresh");
    await visitor.inspect("mistake");
  },

  async "lines are put in order by tapping and dragging"(visitor) {
    const [first, ...rest] = await printed("three-delays");
    await visitor.open("#/exercise/three-delays");
    await visitor.press("Pick from lines");
    for (const line of rest) {
      await visitor.press(line, ".choices button");
      await visitor.sees(".picked button", line);
    }
    await visitor.inspect("picking");
    const middle = (selector: string) => visitor.page.$eval(selector, (it) => (({ x, y }) => [x + 20, y + 5] as const)(it.getBoundingClientRect()));
    const { mouse } = visitor.page;
    await visitor.page.evaluate(() => scrollTo(0, 0));
    const handle = (await visitor.page.$$eval(".choices button", (all, first) => all.findIndex((it) => it.textContent === first), first)) + 1;
    await mouse.move(...(await middle(`.choices li:nth-child(${handle}) button`)));
    await mouse.down();
    await mouse.move(...(await middle(".picked button")), { steps: 4 });
    await mouse.up();
    await visitor.sees(".picked li:first-child", first);
    await visitor.press("Check");
    await visitor.sees(".verdict", "Correct");
  },

  async "two tabs keep each other's progress, and the terminal reads it"(visitor) {
    const other = await Visitor.arrive(visitor.page.browser(), visitor.root);
    await other.open("#/exercise/zero-delay");
    await other.sees("textarea");
    await visitor.page.bringToFront();
    await visitor.open("#/exercise/two-chains");
    await solve(visitor, "two-chains");
    await other.page.bringToFront();
    await solve(other, "zero-delay");
    await other.page.close();
    await visitor.open("#/progress");
    await visitor.sees(".tallies li", "Whole course 2 of");
    await visitor.inspect("progress");

    const home = join(scratch, `terminal-${Date.now()}`);
    const file = join(home, "progress.json");
    mkdirSync(home);
    writeFileSync(file, await visitor.saves("Export"));
    await looplings(["grade", "three-delays", "-"], (await printed("three-delays")).join("\n"), home);
    const choose = async () => (await visitor.page.$("input[type=file]"))?.uploadFile(file);
    await choose();
    await visitor.sees(".tallies li", "Whole course 3 of");
    await visitor.sees(".notice", "imported");
    writeFileSync(file, "my shopping list");
    await choose();
    await visitor.sees(".trouble", "not a progress file");
    await visitor.sees(".tallies li", "Whole course 3 of");
  },

  async "practice, placement, review and an interview reach their ends"(visitor) {
    await visitor.open("#/train");
    await visitor.inspect("training");
    await visitor.press("Practise");
    await visitor.answer("a guess");
    await visitor.sees(".verdict.wrong");
    await visitor.open("#/placement");
    while (await visitor.sees("form button.quiet, .lead") === "Skip") {
      const asked = await visitor.sees("h1");
      await visitor.press("Skip");
      await visitor.page.waitForFunction((asked) => document.querySelector("h1")?.textContent !== asked, {}, asked);
    }
    await visitor.sees(".lead", "Start at Lesson 1");
    await visitor.open("#/review");
    await visitor.sees("h1", "Review");
    await visitor.open("#/interview/10");
    await visitor.sees("[role=timer]", "9:5");
    await visitor.inspect("interview");
    await visitor.answer("a guess");
    await visitor.sees("h1", "2 of");
    await visitor.press("Finish now");
    await visitor.sees(".debrief .verdict.wrong");
    await visitor.inspect("debrief");
  },

  async "a challenge draws the breaking schedule, and keeps its draft"(visitor) {
    await visitor.open("#/challenge/write-debounce");
    await visitor.write("function debounce(fn, ms) { return (...args) => setTimeout(fn, ms, ...args); } // mine");
    await visitor.press("Check every schedule");
    await visitor.sees(".timeline .fault");
    await visitor.inspect("challenge");
    await visitor.press("Step through this schedule");
    await visitor.sees(".board");
    await visitor.page.reload();
    await visitor.sees(".cm-content", "// mine");
    await visitor.write("function debounce(fn, ms) { let id; return function (...args) { clearTimeout(id); id = setTimeout(() => fn.apply(this, args), ms); }; }");
    await visitor.press("Check every schedule");
    await visitor.sees(".verdict", "Correct");
    await visitor.sees("h2", "Compare with ours");
  },

  async "the playground lists orders, steps, and shares a puzzle"(visitor) {
    await visitor.open("#/play");
    await visitor.write("setTimeout(() => console.log('timer')); // first\nsetImmediate(() => console.log('immediate'));");
    await visitor.page.select("select", "node");
    await visitor.press("Every order");
    await visitor.sees(".order", "Order 2");
    await visitor.press("Share as a puzzle");
    await visitor.sees(".shared");
    await visitor.inspect("playground");
    const link = await visitor.page.$eval(".shared input", (it) => it.value);

    await visitor.press("Step through");
    await visitor.press("Next →");
    await visitor.page.keyboard.press("ArrowRight");
    assert.equal(await stepShown(visitor), 3);
    await visitor.page.waitForFunction(() => location.hash.endsWith("/3"));
    await visitor.page.reload();
    assert.equal(await stepShown(visitor), 3);
    await visitor.inspect("board");
    await visitor.page.evaluate(() => history.back());
    await visitor.sees(".cm-content", "immediate");

    await visitor.open(link);
    assert.doesNotMatch(await visitor.sees(".listing", "setImmediate"), /first/);
    assert.equal(await visitor.page.$(".output"), null);
    await visitor.answer("immediate\ntimer");
    await visitor.sees(".verdict:not(.wrong)");
    await visitor.open(link.slice(0, -9));
    await visitor.sees(".trouble", "link is damaged");
  },

  async "the playground asks for what a program lacks"(visitor) {
    await visitor.open("#/play");
    await visitor.write("db.query('users').then((rows) => console.log(rows[0]));\nsetTimeout(() => console.log('timer'), 50);");
    await visitor.press("Predict first");
    await visitor.sees(".missing", "db.query");
    await visitor.page.type(".missing textarea", '["Ada"]');
    await visitor.inspect("missing");
    await visitor.press("Go on");
    await visitor.sees(".listing");
    await visitor.answer("timer\nAda");
    await visitor.sees(".verdict:not(.wrong)");
    await visitor.page.evaluate(() => history.back());
    await visitor.press("Change what you gave it");
    await visitor.sees(".missing", "db.query");
  },

  async "it works offline after one visit"(visitor) {
    const { root, close } = await serve(join(scratch, "site"));
    try {
      await visitor.open(root);
      await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
    } finally {
      close();
    }
    visitor.errors = visitor.errors.filter((it) => !it.includes(root));
    const offline = await Visitor.arrive(visitor.page.browser(), root);
    await offline.open("lesson-06-async-await.html");
    await offline.sees("h1", "await");
    await offline.press("Playground");
    await offline.sees(".cm-content");
    await offline.press("Run");
    await offline.sees(".output", "biscuit");
    await offline.page.close();
  },

  async "a handout is answered on a phone, and marked by `class`"(visitor) {
    const folder = join(scratch, `handout-${Date.now()}`);
    const [teacher, sheets, site] = ["teacher", "sheets", "site"].map((name) => join(folder, name));
    await looplings(["handout", "zero-delay", "two-chains", "--variants", "2", "--seed", "1", "--out", folder]);
    await looplings(["site", "--course", teacher, "--out", site]);
    await visit(visitor, site, async (learner) => {
      await learner.open("");
      await learner.press("Variant B");
      await learner.sees("input");
      await learner.page.type("input", "Zoë: O'Neil");
      await learner.page.type("textarea", await looplings(["run", join(folder, "learners/variant-B/programs/q1.js")]));
      await learner.page.reload();
      await learner.inspect("handout");
      mkdirSync(sheets);
      writeFileSync(join(sheets, "sheet.yaml"), await learner.saves("Save my answer sheet"));
    });
    await looplings(["class", sheets, "--course", teacher, "--out", join(folder, "marks")]);
    const marks = JSON.parse(await looplings(["class", sheets, "--course", teacher, "--json"]));
    assert.match(readFileSync(join(folder, "marks/gradebook.csv"), "utf8"), /Zoë: O'Neil/);
    assert.deepEqual(JSON.stringify(marks.learners).match(/"verdict":"correct"/g)?.length, 1);
    assert.deepEqual(marks.problems, []);
  },
};
