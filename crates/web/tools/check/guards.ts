// Programs, links and storage that go wrong.

import assert from "node:assert/strict";
import { looplings, Visitor, type Check } from "./harness.ts";

/** The page promises 5 s. The rest is for a busy machine to click and to draw. */
const MAX_WAIT_MS = 10_000;

/** Each program, and what the page must say of it. A slow machine reaches the time limit first. */
const RUNAWAYS: [string, RegExp][] = [
  ["while (true) {}", /endless/],
  ["async function* g() { while (true) {} } g().next();", /endless/],
  ["/^(a+)+$/.test('a'.repeat(50) + '!');", /time limit/],
  ["const all = []; while (true) all.push(new ArrayBuffer(1e7));", /memory|RangeError|time limit/],
  ["const all = []; while (true) all.push('x'.repeat(1e6) + all.length);", /memory|time limit/],
  [`console.log("depth", ${"(".repeat(490)}1${")".repeat(490)});`, /nested too deeply|depth 1/],
  ["function f() { [1].forEach(f); } try { f(); } catch (error) { console.log('caught', error.name); }", /caught RangeError/],
  ["const o = { get x() { return this.x; } }; try { o.x; } catch (error) { console.log('caught', error.name); }", /caught RangeError/],
  ["function f() { f(); } try { f(); } catch (error) { console.log('caught', error.name); }", /caught RangeError/],
];

export const guards: Record<string, Check> = {
  async "a runaway program ends with its cause, and the next run works"(visitor) {
    await visitor.open("#/play");
    for (const [index, [code, expected]] of RUNAWAYS.entries()) {
      await visitor.write(`console.log("fine", ${index});`);
      await visitor.press("Run");
      await visitor.sees(".output", `fine ${index}`);
      await visitor.write(code);
      const began = Date.now();
      await visitor.press("Run");
      await visitor.page.waitForFunction(() => !/fine|One moment/.test(document.querySelector(".results")?.textContent ?? ""));
      assert(Date.now() - began < MAX_WAIT_MS, `too slow to stop: ${code}`);
      assert.match(await visitor.sees(".results"), expected, `${code.slice(0, 80)} gave: ${await visitor.sees(".results")}`);
    }
  },

  async "a program's text stays text"(visitor) {
    const markup = "<img src=x onerror=window.ran=1>";
    await visitor.open("#/play");
    await visitor.write(`globalThis.ran = 1; setTimeout({ ['${markup}']() { console.log('${markup}'); } }['${markup}']); console.log('\`${markup}\`');`);
    const expectText = async (selector: string) => {
      await visitor.sees(selector, markup);
      assert.deepEqual(await visitor.page.evaluate(() => [document.querySelectorAll("main img").length, "ran" in window]), [0, false]);
    };
    await visitor.press("Run");
    await expectText(".output");
    await visitor.press("Predict first");
    await visitor.answer(markup);
    await expectText(".marked");
    await expectText(".board");
  },

  async "a learner's code that hangs ends, and the challenge goes on"(visitor) {
    await visitor.open("#/challenge/write-debounce");
    for (const body of ["while (true) {}", "/^(a+)+$/.test('a'.repeat(50) + '!');"]) {
      await visitor.write(`function debounce(fn) { ${body} }`);
      await visitor.press("Check every schedule");
      await visitor.sees(".results", body.startsWith("/") ? "time limit" : "Wrong");
    }
    await visitor.write("function debounce(fn) { return fn; }");
    await visitor.press("Check every schedule");
    await visitor.sees(".timeline .fault");
  },

  async "a page that is left in mid-answer holds up no other, and writes over nothing"(visitor) {
    await visitor.open("#/exercise/zero-delay");
    await visitor.sees("textarea");
    // A browser freezes a page only by chance, so this one is held still: no reply comes, and no time limit.
    await visitor.page.evaluate(() => {
      const [post, wait] = [Worker.prototype.postMessage, setTimeout];
      Object.assign(window, { setTimeout: (call: () => void, ms = 0) => ms < 1000 && wait(call, ms) });
      Worker.prototype.postMessage = function (message) {
        Worker.prototype.postMessage = post;
        Object.assign(window, { thaw: () => this.postMessage(message) });
      };
    });
    await visitor.answer("a guess");
    await visitor.page.waitForFunction("'thaw' in window");
    await visitor.page.evaluate("void dispatchEvent(new PageTransitionEvent('pagehide'))");

    const other = await Visitor.arrive(visitor.page.browser(), visitor.root);
    await other.open("#/exercise/two-chains");
    await other.answer(await looplings(["run", "two-chains"]));
    await other.sees(".verdict", "Correct");
    await other.page.close();

    await visitor.page.bringToFront();
    await visitor.page.waitForFunction("JSON.stringify(localStorage).includes('two-chains')");
    await visitor.page.evaluate("thaw()");
    await visitor.sees(".verdict.wrong");
    await visitor.open("#/progress");
    await visitor.sees(".tallies li", "Whole course 1 of");
  },

  async "blocked storage is reported, and the course goes on"(visitor) {
    await visitor.page.evaluateOnNewDocument(() => {
      Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("blocked", "SecurityError"); } });
    });
    await visitor.open("#/exercise/zero-delay");
    await visitor.answer(await looplings(["run", "zero-delay"]));
    await visitor.sees(".notice", "full or blocked");
    await visitor.press("Progress");
    await visitor.sees(".tallies b", "1 of");
  },

  async "full storage is reported, and nothing is lost"(visitor) {
    await visitor.open("#/exercise/zero-delay");
    await visitor.sees("textarea");
    await visitor.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await visitor.press("Hint");
    await visitor.sees(".notice", "full or blocked");
    assert.match(await visitor.saves("Download it"), /"hints": 1/);
  },
};
