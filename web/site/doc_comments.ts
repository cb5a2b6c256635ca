// The functions of a GLSL file, with what the comments above them say.

export interface Parameter {
  type: string;
  name: string;
  description: string;
  /** From the first `@` on. A parameter that has some gets a control. */
  annotations: string;
}

export interface DocumentedFunction {
  name: string;
  signature: string;
  firstLine: number;
  lastLine: number;
  summary: string;
  parameters: Parameter[];
  /** Such as `Result: Exact.` */
  fields: { label: string; text: string }[];
  /** An expression that shows it at work. */
  example: string;
}

export interface DocumentedFile {
  /** The comment that opens the file. */
  summary: string;
  functions: DocumentedFunction[];
}

const HEAD = /^((?:\w+\s+)+(\w+)\s*\(([^()]*)\))\s*\{/;
const COMMENT = /^\/\/ ?/;
const ENTRY = /^(?:\s+(\w+): |([A-Z][a-z]+): |(@example) )(.*)$/;

function commentAbove(lines: string[], at: number): string[] {
  const start = lines.slice(0, at).findLastIndex((line) => !COMMENT.test(line)) + 1;
  return lines.slice(start, at).map((line) => line.replace(COMMENT, ''));
}

/** A line that starts no entry continues the one above. The first entry is the summary. */
function entriesOf(comment: string[]) {
  const summary = { parameter: '', label: '', text: '' };
  const entries = [summary];
  for (const line of comment) {
    const [, parameter = '', label = '', example = '', text] = ENTRY.exec(line) ?? [];
    const last = entries.at(-1) ?? summary;
    if (text === undefined) last.text = `${last.text} ${line.trim()}`.trim();
    else entries.push({ parameter, label: label || example, text });
  }
  return entries;
}

function functionAt(lines: string[], at: number): DocumentedFunction[] {
  // A long list of parameters runs on over the next lines.
  const [, signature, name = '', list = ''] = HEAD.exec(lines.slice(at, at + 8).join('\n')) ?? [];
  const comment = commentAbove(lines, at);
  if (!signature || comment.length === 0) return [];
  const entries = entriesOf(comment);
  const parameters = [...list.matchAll(/(\w+)\s+(\w+)\s*(?:,|$)/g)].map(
    ([, type = '', name = '']) => {
      const text = entries.find(({ parameter }) => parameter === name)?.text ?? '';
      const [, description = '', annotations = ''] = /^(.*?)(?:(?:^|\s)(@.*))?$/.exec(text) ?? [];
      return { type, name, description, annotations };
    },
  );
  const closes = (line: string, index: number) =>
    index === at ? line.trimEnd().endsWith('}') : index > at && line.startsWith('}');
  return [
    {
      name,
      signature,
      firstLine: at + 1,
      lastLine: Math.max(lines.findIndex(closes), at) + 1,
      summary: entries[0]?.text ?? '',
      parameters,
      fields: entries.filter(({ label }) => label && label !== '@example'),
      example:
        entries.find(({ label }) => label === '@example')?.text ??
        `${name}(${parameters.map(({ name }) => name).join(', ')})`,
    },
  ];
}

/** Those functions that start a line and have a comment directly above. */
export function readDocComments(lines: string[]): DocumentedFile {
  const end = lines.findIndex((line) => !COMMENT.test(line));
  const functions = lines.flatMap((_, at) => functionAt(lines, at));
  const belongsToFunction = functions[0]?.firstLine === end + 1;
  return { summary: belongsToFunction ? '' : commentAbove(lines, end).join(' '), functions };
}
