// The JSON of `src/server.rs`, and of the tutor's and the checker's views.
// A field that ends in `_html` is escaped markup. Every other string is text.

import type { Data } from "../../render/src/board/page/player.js";

export interface Problem { message: string; hint: string }
export interface Source { source: string; host?: string | null; given?: Record<string, string[]> }
export interface Replay { program: Source; plan: number[]; draws?: number[] | null; line?: number | null }
export interface Place { lesson: string; exercise: string | null }
export interface Tally { solved: number; skipped: number; total: number }

export type Opening =
  | "course" | "practice" | "placement" | "review"
  | { lesson: string } | { exercise: string } | { interview: { minutes: number } }
  | { guess: Source } | { puzzle: Source };

export type Intent =
  | "next" | "skip" | "back" | "finish" | "show_contents" | "show_summary"
  | "switch_input" | "unpick" | "submit_picks" | "retry" | "edit" | "hint" | "reveal" | "trace" | "tell_apart"
  | { submit: string } | { pick: number } | { clock: number } | { reset: Place };

export interface Listing { given: string[]; code_html: string }
export interface Hints { taken: string[]; total: number }
export interface Picks { picked: string[]; choices: { id: number; text: string }[] }
export interface Solution { title: string | null; explanation_html?: string; output: string[] }
export interface Belief { id: string; opening: string; supposition: string; truth: string; lesson: string }

export interface Diagnosis {
  belief?: { belief: Belief; counterexample: { code_html: string; output: string[] }; second: string | null };
  question?: { heading: string; listing: Listing; outcomes: [string[], Belief][]; output: string[] | null };
}

export interface Picture {
  caption: string;
  places: { name: string; cards: { label: string; prints: string | null }[] }[];
}

export interface Feedback {
  verdict: "correct" | "possible" | "wrong";
  headline: string;
  detail: string | null;
  mistake: { prediction: string[]; line: number } | null;
  explanation: string;
  picture?: Picture | null;
  diagnosis: Diagnosis | null;
  notes: string[];
}

export interface Stage { picking?: Picks; wrong?: Feedback; right?: [Feedback, Solution]; revealed?: Solution }

export interface QuestionView {
  listing: Listing;
  stage: "typing" | Stage;
  draft: { number: number; lines: string[] };
  hints: Hints;
  remark: string | null;
  is_test: boolean;
  may_reveal: boolean;
}

export interface RecurringBelief { id: string; claim: string; truth: string; lesson: string }
export interface Row { place: Place; name: string; status: string | null }

export interface SummaryView {
  headline: string;
  rule_html?: string;
  tallies: [string, Tally][];
  up_next: "nothing" | { lesson?: { name: string; is_optional: boolean }; skipped?: number };
  beliefs: RecurringBelief[];
  retired: string[];
  due: number;
}

export interface ReportView {
  headline: string;
  remarks: string[];
  start: Place | null;
  answers: {
    exercise: string | null;
    verdict: Feedback["verdict"] | null;
    seconds: number | null;
    debrief: { listing: Listing; feedback: Feedback | null; solution: Solution } | null;
  }[];
  beliefs: RecurringBelief[];
}

export interface View {
  page_id: number;
  can_go_back?: boolean;
  title?: string;
  notices: string[];
  score?: "hidden" | { course?: Tally; practice?: { solved: number }; timed?: { seconds_left: number } };
  place?: Place | null;
  replay?: Replay;
  content: {
    lesson?: unknown;
    challenge?: ChallengeView;
    question?: QuestionView;
    contents?: { rows: Row[] };
    summary?: SummaryView;
    report?: ReportView;
    broken?: Problem;
  };
}

/** Something that a program leans on and does not bring. */
export interface Missing { cause: string; questions: { text: string; sample: string; may_have_several_lines: boolean }[] }

export interface Outcome {
  missing: Missing | null;
  host: string;
  orders: { lines: { text: string; ms: number }[]; left_out: number; plan: number[]; draws?: number[]; only_in: string | null }[];
  complete: boolean;
  notes: string[];
  stop: Problem | null;
}

export interface BoardView { player: { html: string; data: Data }; stop: Problem | null }
export interface Note { kind: string; text: string }
export interface Moment { time_ms: number; cause: Note; effects: Note[] }

export interface Counterexample {
  scenario: string;
  schedule: object | null;
  story: Moment[];
  problem: string;
  sentence_html: string;
  line: number | null;
}

export interface ChallengeView {
  id: string;
  title: string;
  statement_html: string;
  starter: string;
  hints: Hints;
  /** The code that was last checked, and what was found. */
  attempt: [string, { counterexample: Counterexample | null; sample: Moment[] }] | null;
  verdict?: { is_correct: boolean; summary: string };
  discussion_html?: string;
}

export type Ask =
  | { load: unknown }
  | { act: { session: number; opening: Opening; seed: number; intents: Intent[] } }
  | { close: number }
  | { schedule: { id: string; code: string; schedule: object } }
  | { run: Source } | { orders: Source } | { board: Replay }
  | { check_progress: string };

export interface Reply { ok?: unknown; problem?: Problem; save: { progress: string | null; damaged: string | null } }

/** Why a worker is of no further use. */
export type Trap = "memory" | "nesting" | "endless" | "crash";
export type FromWorker = { reply: string; isSpent: boolean } | { trap: Trap } | "beat" | "ready";
