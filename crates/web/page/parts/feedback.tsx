// A verdict, its cause and the belief behind it.

import { lessonAddress } from "../address.ts";
import type * as Protocol from "../protocol.ts";
import { Listing, Markup, Output, Prose } from "./text.tsx";

/** A belief names a lesson of the built-in course, which a teacher's site may not have. */
export function Reread({ lesson }: { lesson: string }) {
  const isHere = !document.body.dataset.ownCourse;
  return isHere ? <a href={lessonAddress(lesson)}>Reread the lesson</a> : null;
}

function Mistake({ prediction, line }: NonNullable<Protocol.Feedback["mistake"]>) {
  const lines = line < prediction.length ? prediction : [...prediction, "(a line is missing)"];
  const mark = (index: number) => (index < line ? "right" : index === line ? "wrong" : "later");
  return (
    <ol class="marked" aria-label="Your answer">
      {lines.map((text, index) => (
        <li class={mark(index)}>{index <= line && <span class="unseen">{mark(index)}: </span>}{text}</li>
      ))}
    </ol>
  );
}

function Picture({ caption, places }: Protocol.Picture) {
  return (
    <figure class="picture">
      <figcaption><Prose text={caption} /></figcaption>
      <dl>
        {places.map(({ name, cards }) => (
          <div>
            <dt>{name}</dt>
            <dd>
              {cards.length === 0 && "empty"}
              {cards.map(({ label, prints }) => (
                <span class={prints === null ? "" : "sought"}><Prose text={label} />{prints !== null && <> prints <code>{prints}</code></>}</span>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}

function Belief({ belief }: { belief: Protocol.Belief }) {
  return (
    <>
      <p><b><Prose text={`${belief.opening}${belief.supposition}.`} /></b></p>
      <p><Prose text={belief.truth} /> <Reread lesson={belief.lesson} /></p>
    </>
  );
}

function Diagnosis({ diagnosis: { belief, question }, onTellApart }: { diagnosis: Protocol.Diagnosis; onTellApart?: () => void }) {
  return (
    <div class="belief">
      {belief && <>
        <Belief belief={belief.belief} />
        {belief.second && <p><Prose text={belief.second} /></p>}
        <details>
          <summary>A tiny program that shows it</summary>
          <Listing listing={{ given: [], code_html: belief.counterexample.code_html }} />
          <Output lines={belief.counterexample.output} />
        </details>
      </>}
      {question && <p><b>{question.heading}</b></p>}
      {question && onTellApart && <p><button onClick={onTellApart}>Try it</button></p>}
      {question && !onTellApart && <>
        <Listing listing={question.listing} />
        {question.outcomes.map(([lines, belief]) => (
          <details><summary>I expect <code>{lines.join(", ")}</code></summary><Belief belief={belief} /></details>
        ))}
        {question.output && <details><summary>I expect something else</summary><Output lines={question.output} /></details>}
      </>}
    </div>
  );
}

interface Props {
  feedback: Protocol.Feedback;
  /** Whether a board beside it shows the queues already. */
  hasBoard?: boolean;
  onTellApart?: () => void;
}

export function Feedback({ feedback, hasBoard, onTellApart }: Props) {
  return (
    <>
      <p class={`verdict ${feedback.verdict}`}><b>{feedback.headline}</b> {feedback.detail}</p>
      {feedback.mistake && <Mistake {...feedback.mistake} />}
      {feedback.explanation && <p class="cause keeps-lines"><Prose text={feedback.explanation} /></p>}
      {feedback.picture && !hasBoard && <Picture {...feedback.picture} />}
      {feedback.diagnosis && <Diagnosis diagnosis={feedback.diagnosis} onTellApart={onTellApart} />}
      {feedback.notes.map((note) => <p class="aside"><Prose text={note} /></p>)}
    </>
  );
}

export function Solution({ solution }: { solution: Protocol.Solution }) {
  return (
    <>
      <Output lines={solution.output} />
      {solution.title && <p><b><Prose text={solution.title} /></b></p>}
      <Markup html={solution.explanation_html} />
    </>
  );
}
