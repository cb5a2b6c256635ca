// One reader's marks as a table for the terminal.

export interface Mark {
  id: string;
  result: 'passed' | 'failed' | 'no answer';
  detail: string;
}

const LONGEST_TEXT = 160;
const STRAYS_NAMED = 5;

/**
 * A stranger's text on one line. Whatever could move the cursor, change colours or reorder the
 * line is spelled out, so that no answer can pose as a row of the table.
 */
export function printable(text: string, longest = LONGEST_TEXT): string {
  const cut = text.length > longest ? `${text.slice(0, longest)}…` : text;
  return cut.replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`,
  );
}

/** `strays` are the ids of answers to tasks that the course does not have. */
export function markSheet(file: string, marks: Mark[], strays: string[]): string {
  const count = (result: Mark['result']) => marks.filter((mark) => mark.result === result).length;
  const idWidth = Math.max(...marks.map(({ id }) => id.length), 'Task'.length);
  const row = (id: string, result: string, detail: string) =>
    `  ${id.padEnd(idWidth)}  ${result.padEnd('no answer'.length)}  ${printable(detail)}`.trimEnd();
  const named = strays.slice(0, STRAYS_NAMED).map((id) => printable(id));
  if (strays.length > STRAYS_NAMED) named.push(`and ${strays.length - STRAYS_NAMED} more`);
  return [
    `${printable(file, Infinity)}: ${count('passed')} of ${marks.length} passed`,
    row('Task', 'Result', 'Detail'),
    ...marks.map(({ id, result, detail }) => row(id, result, detail)),
    ...(named.length > 0 ? [`  Not in this course, so not marked: ${named.join(', ')}`] : []),
    '',
  ].join('\n');
}
