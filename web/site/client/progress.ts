// Shows how far the reader has come, and offers their answers as a file.

import { make } from '../../element/dom.ts';
import { type Answers, answersFile } from '../marking/answers.ts';
import {
  answerTo,
  type Essay,
  isBegun,
  nextStep,
  type Task,
  tasksLeft,
} from '../marking/course.ts';
import { allAnswers, caveat, followAnswers } from './answer_store.ts';
import { find } from './find.ts';

/** The browser has long since started the download by then. */
const URL_LIFE_MS = 60_000;

function all(selector: string): NodeListOf<HTMLElement> {
  return document.querySelectorAll<HTMLElement>(selector);
}

/** Nothing shows until the reader has begun: a row of zeros would only look like a debt. */
function showTally(holder: HTMLElement, answers: Answers): void {
  const tasks = JSON.parse(holder.dataset.tasks ?? '') as Task[];
  const tally = find(holder, '.tally');
  if (!isBegun(tasks, answers)) return tally.replaceChildren();
  const done = tasks.length - tasksLeft(tasks, answers).length;
  const bar = make('span', { class: 'meter', style: `--share:${done / tasks.length}` });
  tally.classList.toggle('complete', done === tasks.length);
  tally.replaceChildren(bar, `${done} of ${tasks.length} done`);
}

function showWayOn(way: HTMLElement, answers: Answers): void {
  const course = JSON.parse(way.dataset.course ?? '') as Essay[];
  const step = nextStep(course, answers);
  if (!step) return way.replaceChildren('You have finished the course.');
  const { essay, task } = step;
  const hasBegun = course.some(({ tasks }) => isBegun(tasks, answers));
  const link = task
    ? make('a', { href: `${essay.href}#${task.anchor}` }, `${essay.title}: ${task.title}`)
    : make('a', { href: essay.href }, essay.title);
  way.replaceChildren(hasBegun ? 'Go on with ' : 'Start with ', link);
}

function download(): void {
  const site = document.querySelector('.masthead .name')?.textContent ?? '';
  const file = new Blob([answersFile(site, allAnswers())], { type: 'application/json' });
  const href = URL.createObjectURL(file);
  make('a', { href, download: 'answers.json' }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

export function showProgress(): void {
  for (const button of all('.answers .download')) button.addEventListener('click', download);
  followAnswers((answers) => {
    for (const holder of all('[data-tasks]')) showTally(holder, answers);
    for (const way of all('.way-on')) showWayOn(way, answers);
    for (const exercise of all('.exercise[data-task]')) {
      const passed = answerTo(
        { id: exercise.dataset.task ?? '', kind: 'exercise' },
        answers,
      )?.passed;
      const mark = passed ? [' ', make('span', { class: 'passed' }, 'Passed')] : [];
      find(exercise, '.heading .label').replaceChildren('Exercise', ...mark);
    }
    for (const box of all('.answers')) {
      find(box, '.caveat').textContent = caveat();
      find<HTMLButtonElement>(box, '.download').disabled = answers.size === 0;
    }
  });
}
