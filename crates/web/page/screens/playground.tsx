// Any program: run it, predict it, step through it, and share it in a link.

import { useEffect, useMemo, useState } from "preact/hooks";
import { seldom } from "../../../render/src/board/page/player.js";
import { addressWith, unpack } from "../address.ts";
import { ask } from "../engine.ts";
import { Board } from "../parts/board.tsx";
import { Editor } from "../parts/editor.tsx";
import { AskFor } from "../parts/missing.tsx";
import { Question } from "../parts/question.tsx";
import { Prose, sentence, Title, Trouble, Waiting } from "../parts/text.tsx";
import type { BoardView, Outcome, Replay, Source } from "../protocol.ts";
import { useLoaded, useSession, useWork } from "../session.ts";
import { read, write } from "../storage.ts";

const DRAFT = "playground.js";
const HOSTS = [["", "Automatic"], ["browser", "Browser"], ["node", "Node"], ["whiteboard", "Whiteboard"]];
const EXAMPLE = `async function brew() {
  console.log("kettle on");
  await null;
  console.log("tea");
}

setTimeout(() => console.log("biscuit"), 0);
brew();
console.log("cups");
`;

/** What a button of the playground asks for. */
type Wish = "run" | "orders" | "predict" | "step";

const isElsewhere = (wish: Wish) => wish === "predict" || wish === "step";
const isSource = (value: Source) => typeof value.source === "string";
const open = async (address: Promise<string>) => location.assign(await address);

function CopyLink({ label, address }: { label: string; address: () => Promise<string> | string }) {
  const [shown, setShown] = useState<{ link: string; isCopied: boolean }>();
  async function copy() {
    const link = new URL(await address(), location.href).href;
    // Without HTTPS or permission there is no clipboard, and the link is copied by hand.
    const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    setShown({ link, isCopied });
  }
  return (
    <>
      <button name="share" onClick={copy}>{label}</button>
      {shown && <span class="shared"><span role="status">{shown.isCopied ? "Copied:" : "Copy this link:"}</span><input aria-label="The link" readOnly value={shown.link} onFocus={(event) => event.currentTarget.select()} /></span>}
    </>
  );
}

function Orders({ outcome, program, isAll }: { outcome: Outcome; program: Source; isAll: boolean }) {
  const { orders, complete, stop } = outcome;
  const heading = (index: number) =>
    !isAll || stop ? "It prints" : orders.length === 1 && complete ? "The only order" : `Order ${index + 1}${index ? "" : ", the usual one"}`;
  return (
    <>
      <Trouble problem={stop} />
      {orders.map(({ lines, left_out, plan, draws, only_in }, index) => (
        <div class="order">
          <div class="title">
            <h2>{heading(index)}{only_in && `, only in ${only_in}`}</h2>
            <button class="quiet" onClick={() => open(addressWith("board", { program, plan, draws }))}>Step through it</button>
          </div>
          <pre class="output" tabIndex={0}>
            {lines.map(({ text, ms }) => <div><span>{text}</span><small>{ms} ms</small></div>)}
            {lines.length === 0 && <i>nothing</i>}
            {left_out > 0 && <i>and {left_out} more lines</i>}
          </pre>
        </div>
      ))}
      {!complete && <p class="hint">The search stopped here, so there may be more orders than these.</p>}
      {[`host: ${outcome.host}`, ...outcome.notes].map((note) => <p class="aside"><Prose text={sentence(note)} /></p>)}
    </>
  );
}

function Workbench({ initial }: { initial: Source }) {
  const [program, setProgram] = useState(initial);
  const { value, problem, isBusy, run } = useWork<{ outcome: Outcome; program: Source; wish: Wish }>();
  /** Every wish starts with a run, which shows whether the program lacks something. */
  async function grant(wish: Wish, program: Source) {
    if (isBusy) return;
    // So that Back and a reload both come to this program.
    history.replaceState(null, "", await addressWith("play", program));
    const running = ask<Outcome>(wish === "orders" ? { orders: program } : { run: program });
    // A syntax error may be the answer to predict, so a failure is for the next screen to judge.
    if (isElsewhere(wish) && !(await running.catch(() => undefined))?.missing) {
      return open(wish === "predict" ? addressWith("puzzle", program) : addressWith("board", { program, plan: [] }));
    }
    await run(running.then((outcome) => ({ outcome, program, wish })));
  }
  function give(given: Source["given"], wish: Wish) {
    setProgram({ ...program, given });
    void grant(wish, { ...program, given });
  }
  const missing = value?.outcome.missing;
  const results = value && (missing
    ? <AskFor key={missing.cause} missing={missing} onGiven={(answers) => give({ ...program.given, [missing.cause]: answers }, value.wish)} />
    : <Orders outcome={value.outcome} program={value.program} isAll={value.wish === "orders"} />);
  function edit(source: string) {
    setProgram((old) => ({ ...old, source }));
    write(DRAFT, source);
    // The address holds an older text, which a reload must not bring back.
    if (location.hash !== "#/play") history.replaceState(null, "", "#/play");
  }
  return (
    <>
      <Title text="Playground">
        <label>Host <select value={program.host ?? ""} onChange={(event) => setProgram({ ...program, host: event.currentTarget.value || null })}>
          {HOSTS.map(([value, name]) => <option value={value}>{name}</option>)}
        </select></label>
      </Title>
      <div class="halves">
        <div>
          <Editor text={program.source} onChange={edit} onSubmit={() => grant("run", program)} verb="runs it" />
          <p class="actions">
            <button class="primary" name="run" onClick={() => grant("run", program)}>Run</button>
            <button name="predict" onClick={() => grant("predict", program)}>Predict first</button>
            <button name="orders" onClick={() => grant("orders", program)}>Every order</button>
            <button name="step" onClick={() => grant("step", program)}>Step through</button>
            <CopyLink key={JSON.stringify(program)} label="Share as a puzzle" address={() => addressWith("puzzle", program)} />
          </p>
        </div>
        <div class="results" aria-live="polite" aria-busy={isBusy}>
          {isBusy ? <Waiting /> : problem ? <Trouble problem={problem} /> : results ?? <p class="empty">Paste any JavaScript. It runs on a model of the event loop, so a timer of an hour takes no time, and nothing leaves this device.</p>}
          {program.given && !isBusy && <p><button class="quiet" name="forget" onClick={() => give(undefined, "run")}>Change what you gave it</button></p>}
        </div>
      </div>
    </>
  );
}

export function Playground({ packed }: { packed: string }) {
  const { value, problem } = useLoaded(async () => (packed ? unpack(packed, isSource) : { source: read(DRAFT) ?? EXAMPLE }));
  return value ? <Workbench initial={value} /> : <Waiting problem={problem} />;
}

function Puzzle({ program }: { program: Source }) {
  const session = useSession({ puzzle: program });
  useEffect(() => void session.act(), []);
  const { view, problem } = session;
  const toPlayground = <button onClick={() => open(addressWith("play", program))}>Open in the playground</button>;
  if (!view?.content.question) return <><Waiting problem={problem} />{problem && <p class="narrow">{toPlayground}</p>}</>;
  return (
    <>
      <Title text="A puzzle for you"><CopyLink label="Share it" address={() => location.href} /></Title>
      <Question view={view} question={view.content.question} session={session}>
        {toPlayground}
        <a class="button" href="./#/course">Take the course</a>
      </Question>
    </>
  );
}

export function SharedPuzzle({ packed }: { packed: string }) {
  const { value, problem } = useLoaded(() => unpack(packed, isSource));
  return value ? <Puzzle program={value} /> : <Waiting problem={problem} />;
}

/** `step` counts from 1, as the board shows it. */
export function SharedBoard({ packed, step }: { packed: string; step?: number }) {
  const { value, problem } = useLoaded(async () => {
    const replay = await unpack<Replay>(packed, (it) => isSource(it.program));
    return { program: replay.program, board: await ask<BoardView>({ board: replay }) };
  });
  const own = `#/board/${packed}`;
  const keepStep = useMemo(() => seldom((index) => location.hash.startsWith(own) && history.replaceState(null, "", `${own}/${index + 1}`)), []);
  if (!value) return <Waiting problem={problem} />;
  return (
    <div class="whole-board">
      <Title text="Step by step">
        <span class="aside keys">← → step · P printed line · T task · Space play</span>
        <button class="quiet" onClick={() => open(addressWith("play", value.program))}>Edit the program</button>
      </Title>
      <Board board={value.board} start={step && step - 1} onStep={keepStep} isAlone />
    </div>
  );
}
