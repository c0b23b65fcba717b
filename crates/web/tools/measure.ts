// `node measure.ts BINARY`: the site's rows of the benchmark, as JSON. Times are from Chromium.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, looplings, scratch, serve, Visitor } from "./check/harness.ts";
import { answerInPage, trials } from "./check/parity.ts";

const site = join(scratch, "site");
await looplings(["site", "--out", site]);
const read = (name: string) => readFileSync(join(site, name));
const gzipped = (name: string) => gzipSync(read(name)).length;
const ms = (times: number[], share: number) => `${times.toSorted((a, b) => a - b)[Math.round(share * (times.length - 1))].toFixed(1)} ms`;

const names = readdirSync(site);
const lesson = Math.max(...names.filter((name) => name.startsWith("lesson-")).map(gzipped));
const shared = names.filter((name) => /^(app\.js|chunk-|theme\.js|site\.css|icon\.svg)/.test(name)).map(gzipped);

const all = await trials();
const { root, close } = await serve(site);
const browser = await launch("chrome");
const visitor = await Visitor.arrive(browser, root);
await visitor.open("");
const verdicts = [];
for (const { id, wrong } of all) verdicts.push((await answerInPage(visitor.page, id, wrong)).ms);

await visitor.open("#/play");
await visitor.press("Step through");
await visitor.sees(".board");
const steps = await visitor.page.$eval("[name=next]", (next) => {
  const times = [];
  while (next.ariaDisabled !== "true") {
    const began = performance.now();
    (next as HTMLElement).click();
    document.body.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
});
await browser.close();
close();

console.log(JSON.stringify([
  ["Site: the largest lesson, with its styles and scripts", `${Math.round(shared.reduce((a, b) => a + b, lesson) / 1000)} KB gzipped`, "100 KB"],
  ["Site: the engine, with its decoder", `${((read("engine.bin").length + read("decoder.bin").length) / 1e6).toFixed(2)} MB as downloaded`, "2 MB"],
  ["Site: a verdict with its diagnosis, median exercise", ms(verdicts, 0.5), "30 ms"],
  ["Site: the same, worst exercise", ms(verdicts, 1), "200 ms"],
  ["Site: a step of the board, script and layout, median", ms(steps, 0.5), "16 ms"],
]));
