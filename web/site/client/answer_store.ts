// The reader's answers in this browser. Each has a key of its own, so that two tabs cannot undo each
// other's work, and the keys name the site's root, so that two sites on one host stay apart.

import { storedKeys } from '../../store/draft_keys.ts';
import { type Answer, type Answers, readStored, replaces, storedText } from '../marking/answers.ts';

const ROOT = new URL(document.body.dataset.root ?? './', location.href).pathname;
const PREFIX = `fragscope-answer ${ROOT} `;

/** Answers that could not be stored. They last as long as the page. */
const unsaved: Answers = new Map();
const changes = new EventTarget();

function stored(id: string): ReturnType<typeof readStored> {
  try {
    return readStored(localStorage.getItem(PREFIX + id) ?? '');
  } catch {
    return undefined; // Storage that is refused holds nothing.
  }
}

function storedIds(): string[] {
  return storedKeys(PREFIX)
    .map((key) => key.slice(PREFIX.length))
    .sort();
}

export function allAnswers(): Answers {
  const answers: Answers = new Map();
  for (const id of storedIds()) {
    const answer = stored(id);
    if (answer && answer !== 'newer') answers.set(id, answer);
  }
  for (const [id, answer] of unsaved) {
    if (replaces(answer, answers.get(id))) answers.set(id, answer);
  }
  return answers;
}

/** Keeps `answer`, unless the one that is kept already has the better claim. */
export function record(id: string, answer: Answer): void {
  if (!replaces(answer, allAnswers().get(id))) return;
  unsaved.set(id, answer);
  try {
    if (stored(id) !== 'newer') {
      localStorage.setItem(PREFIX + id, storedText(answer));
      unsaved.delete(id);
    }
  } catch {
    // Storage is refused or full, and `caveat` says so.
  }
  changes.dispatchEvent(new Event('change'));
}

/** What the reader should know about answers that are not kept or not read, if there are any. */
export function caveat(): string {
  if (storedIds().some((id) => stored(id) === 'newer')) {
    return 'Some answers were saved by a newer version of Fragscope. They are left as they are, and are not counted or downloaded here.';
  }
  return unsaved.size > 0
    ? 'This browser is not keeping your answers. Download them before you leave this page.'
    : '';
}

/** Calls `show` now, and whenever the answers may have changed. */
export function followAnswers(show: (answers: Answers) => void): void {
  const update = () => show(allAnswers());
  changes.addEventListener('change', update);
  addEventListener('storage', ({ key }) => (key === null || key.startsWith(PREFIX)) && update());
  // A page that Back brings out of the browser's cache has heard nothing meanwhile.
  addEventListener('pageshow', ({ persisted }) => persisted && update());
  update();
}
