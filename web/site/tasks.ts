// A page's exercises and predictions, and the markup in which its script shows progress.

import { type Html, markup } from './html.ts';
import type { Task } from './marking/course.ts';
import { type Block, type Page, settingOf } from './page.ts';

export function isTask(block: Block): boolean {
  return block.kind === 'exercise' || block.kind === 'predict';
}

export function taskOf(page: Page, block: Block): Task {
  const id = page.route + block.name;
  if (block.kind === 'predict') {
    return { id, kind: 'prediction', anchor: block.name, title: 'A prediction' };
  }
  // An exercise's name leads to its figure, below the task. No other anchor has a dot.
  const title = settingOf(block, 'title')?.value ?? block.name;
  return { id, kind: 'exercise', anchor: `${block.name}.task`, title };
}

export function tasksOf(page: Page): Task[] {
  return page.blocks.filter(isTask).map((block) => taskOf(page, block));
}

/** The tally of `tasks` and the download button. The script enables it once there is an answer. */
export function answersMarkup(tasks: Task[]): Html | false {
  return (
    tasks.length > 0 &&
    markup`<div class="answers" data-tasks="${JSON.stringify(tasks)}"><p class="tally"></p>
<button type="button" class="download" disabled>Download my answers</button><p class="caveat"></p></div>\n`
  );
}
