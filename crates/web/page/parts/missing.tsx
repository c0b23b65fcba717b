// Asks for something that a pasted program leans on and does not bring.

import type { Missing } from "../protocol.ts";
import { Prose, sentence } from "./text.tsx";

export function AskFor({ missing, onGiven }: { missing: Missing; onGiven: (answers: string[]) => void }) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    onGiven(new FormData(event.currentTarget as HTMLFormElement).getAll("answer").map(String));
  }
  return (
    <form class="missing" onSubmit={submit}>
      <p><Prose text={sentence(missing.cause)} /></p>
      {missing.questions.map(({ text, sample, may_have_several_lines }) => (
        <label>
          <span><Prose text={text} /></span>
          {may_have_several_lines
            ? <textarea name="answer" rows={3} spellcheck={false} placeholder={`For example: ${sample}`} />
            : <input name="answer" inputMode="numeric" required defaultValue={sample} />}
        </label>
      ))}
      <p class="actions"><button class="primary" name="give">Go on</button></p>
    </form>
  );
}
