// The page's side of the worker: one request at a time, and a fresh worker after one that fails.

import type { Ask, FromWorker, Problem, Reply, Trap } from "./protocol.ts";
import { readProgress, saveProgress, withProgressLock } from "./storage.ts";
import { unpackEngine } from "./unpack-engine.ts";

const STUCK_MS = 4000;
/** A request that runs many programs may take this long, so long as none of them is stuck. */
const MAX_PATIENT_MS = 60_000;
const DAY_MS = 24 * 60 * 60 * 1000;

const FAILURES: Record<Trap | "time" | "load", Problem> = {
  time: {
    message: "the program was stopped at the time limit, perhaps in an endless loop, data that keeps growing, or a regular expression that backtracks",
    hint: "give it a way to end, or less to do",
  },
  endless: { message: "the program used up its budget of steps: it is endless, or too heavy", hint: "give it a way to end" },
  memory: { message: "the program ran out of memory", hint: "look for an array, object or string that grows without end" },
  nesting: { message: "the program has code or data that is nested too deeply", hint: "flatten it" },
  crash: { message: "the engine crashed", hint: "try again; if the same happens, please report it with the program" },
  load: { message: "the engine could not be loaded", hint: "check your connection and try again; the browser must allow WebAssembly" },
};

export class Failure extends Error {
  hint: string;

  constructor({ message, hint }: Problem) {
    super(message);
    this.hint = hint;
  }
}

let downloads: Promise<[WebAssembly.Module, unknown]> | undefined;
let running: Promise<Worker> | undefined;
/** How many workers have been ended, each with the sessions that it had open. */
export let retired = 0;
let queue: Promise<unknown> = Promise.resolve();

async function download(name: string) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(name);
  return response;
}

const compile = async () => unpackEngine(...(await Promise.all([download("engine.bin"), download("decoder.bin")])));

function exchange(worker: Worker, message: WebAssembly.Module | string, stuckMs: number, totalMs: number) {
  return new Promise<string>((resolve, reject) => {
    const deadline = performance.now() + totalMs;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const retire = () => {
      worker.terminate();
      retired += 1;
      running = undefined;
    };
    const fail = (problem: Problem) => {
      clearTimeout(timer);
      retire();
      reject(new Failure(problem));
    };
    const wait = () => (timer = setTimeout(fail, Math.min(stuckMs, deadline - performance.now()), FAILURES.time));
    worker.onerror = () => fail(FAILURES.load);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      clearTimeout(timer);
      if (data === "beat") wait();
      else if (data === "ready") resolve("");
      else if ("trap" in data) fail(FAILURES[data.trap]);
      else {
        if (data.isSpent) retire();
        resolve(data.reply);
      }
    };
    wait();
    worker.postMessage(message);
  });
}

const request = (ask: Ask, progress: string | null) => JSON.stringify({ today: Math.floor(Date.now() / DAY_MS), progress, ask });

async function launch() {
  try {
    downloads ??= Promise.all([compile(), download("course.json").then((it) => it.json())]);
    const [module, course] = await downloads;
    const worker = new Worker("worker.js");
    for (const message of [module, request({ load: course }, null)]) await exchange(worker, message, MAX_PATIENT_MS, MAX_PATIENT_MS);
    return worker;
  } catch {
    downloads = running = undefined;
    throw new Failure(FAILURES.load);
  }
}

/** Loads the engine, unless it is loaded. */
export const start = () => (running ??= launch());

/** Whether it runs a program that anyone may have written, once or a few times. */
function isOnePastedProgram(ask: Ask) {
  return !("act" in ask) || (typeof ask.act.opening === "object" && "puzzle" in ask.act.opening);
}

export function ask<Answer>(ask: Ask): Promise<Answer> {
  const turn = queue.then(async () => {
    const worker = await start();
    const send = async () => {
      const totalMs = isOnePastedProgram(ask) ? STUCK_MS : MAX_PATIENT_MS;
      const progress = readProgress();
      const reply: Reply = JSON.parse(await exchange(worker, request(ask, progress), STUCK_MS, totalMs));
      // A page that was left while it waited may be brought back long after, when others have saved newer work.
      if (readProgress() === progress) saveProgress(reply.save);
      if (reply.problem) throw new Failure(reply.problem);
      return reply.ok as Answer;
    };
    return "act" in ask ? withProgressLock(send) : send();
  });
  queue = turn.catch(() => {});
  return turn;
}
