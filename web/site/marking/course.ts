// The tasks of a course, as its pages list them for their script, and which to do next.

import { type Answer, type Answers, isDone } from './answers.ts';

/** An exercise or a prediction. */
export interface Task {
  id: string;
  kind: Answer['kind'];
  /** Where it begins on its page. */
  anchor: string;
  title: string;
}

export interface Essay {
  title: string;
  href: string;
  tasks: Task[];
}

/** An author may give a name to a task of the other kind, which the old answer does not fit. */
export function answerTo({ id, kind }: Pick<Task, 'id' | 'kind'>, answers: Answers) {
  const answer = answers.get(id);
  return answer?.kind === kind ? answer : undefined;
}

export function tasksLeft(tasks: Task[], answers: Answers): Task[] {
  return tasks.filter((task) => !isDone(answerTo(task, answers)));
}

export function isBegun(tasks: Task[], answers: Answers): boolean {
  return tasks.some((task) => answerTo(task, answers));
}

/**
 * Where to go on: a task, or the top of an essay that is not begun. Undefined if all is done. It
 * goes on from the latest answer, so an essay that the reader skipped waits until the end.
 */
export function nextStep(course: Essay[], answers: Answers) {
  const times = course.map(({ tasks }) =>
    Math.max(-1, ...tasks.map((task) => answerTo(task, answers)?.savedAt ?? -1)),
  );
  const latest = times.indexOf(Math.max(...times));
  const hasLeft = ({ tasks }: Essay) => tasksLeft(tasks, answers).length > 0;
  // Nothing shows that an essay without tasks was read, except an answer to a later one.
  const furthest = times.findLastIndex((time) => time >= 0);
  const isAhead = (each: Essay, at: number) =>
    each.tasks.length === 0 ? at > furthest : at >= latest && hasLeft(each);
  const essay = course.find(isAhead) ?? course.find(hasLeft);
  if (!essay) return undefined;
  const [task] = isBegun(essay.tasks, answers) ? tasksLeft(essay.tasks, answers) : [];
  return { essay, task };
}
