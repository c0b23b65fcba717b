// What stays on the device. When the browser will not keep something, this page still does.

import { notify } from "./notices.ts";
import type { Reply } from "./protocol.ts";

/** Several sites may share one origin, as on GitHub Pages. */
const PREFIX = `looplings:${new URL(".", location.href).pathname}:`;
const PROGRESS = "progress";

/** Each text that could not be saved, and the saved one that it grew from. */
const unsaved = new Map<string, { text: string; base: string | null }>();

function stored(key: string) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export const read = (key: string) => unsaved.get(key)?.text ?? stored(key);

export function write(key: string, text: string) {
  const { base } = unsaved.get(key) ?? { base: stored(key) };
  unsaved.set(key, { text, base });
  try {
    // If another tab has saved in the meantime, its work must not be written over.
    if (stored(key) === base) {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    }
  } catch {
    // The notice below says so.
  }
  const trouble = "This browser’s storage is full or blocked, so your latest work lasts only while this page is open.";
  notify("storage", unsaved.size ? trouble : undefined, ["Download it", downloadUnsaved]);
}

function downloadUnsaved() {
  for (const [key, { text }] of unsaved) download(key.includes(".") ? key : `${key}.json`, text);
}

addEventListener("beforeunload", (event) => {
  for (const [key, { text }] of unsaved) write(key, text);
  if (unsaved.size) event.preventDefault();
});

export const readProgress = () => read(PROGRESS);
export const DAMAGED = "progress-damaged";

export function saveProgress({ progress, damaged }: Reply["save"]) {
  if (damaged !== null) {
    write(DAMAGED, damaged);
    notify("damaged", "The saved progress was damaged, so it is set aside.", ["Download it", () => download(`${DAMAGED}.json`, damaged)]);
  }
  if (progress !== null) write(PROGRESS, progress);
}

// Firefox may freeze a page that is left, lock and all, and every other page would then wait for ever.
let visit = new AbortController();
addEventListener("pagehide", () => visit.abort());
addEventListener("pageshow", ({ persisted }) => persisted && (visit = new AbortController()));

/** Tabs take turns to read, change and save. A page that is left, or is served without HTTPS, has no lock. */
export async function withProgressLock<T>(work: () => Promise<T>): Promise<T> {
  const { signal } = visit;
  let begun: Promise<T> | undefined;
  const hold = () => new Promise((release) => {
    signal.onabort = release;
    (begun = work()).then(release, release);
  });
  await navigator.locks?.request(PREFIX, { signal }, hold).catch(() => {});
  return begun ?? work();
}

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
