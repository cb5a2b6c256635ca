// Joins a vertex shader and a fragment shader that come one after the other, in either order.

import type { FitOfStages, StageFit } from '../api/protocol.ts';
import type { Work } from '../store/work.ts';

export type AskFit = (name: 'fitOfStages', request: FitOfStages) => StageFit;

export interface StageFile {
  name: string;
  text: string;
}

/** What becomes of a stage: new `files` for the open shader, or a shader of its own. */
export type Pairing = ({ files: Work['files'] } | { work: Work }) & { remark: string };

/** It must outlast the editor, where opening a shader makes another. */
export interface Arrivals {
  /** The last stage to arrive, unless it completed a pair. */
  last: { fragment?: string; vertex?: StageFile };
}

const WAITING = '// This stands in for the fragment shader, until you paste or drop yours.\n';
const VERTEX_PRAGMA = /^#pragma fragscope vertex "(.+)"$/m;
const ADDED_PRAGMAS = /(?<=^|\n)(#pragma fragscope .*\n?)+$/;

const endingLine = (text: string) => text.replace(/([^\n])$/, '$1\n');

/** The pragma goes last, so that every line keeps its number. */
export function namingVertex(fragment: string, vertexName: string): string {
  return `${endingLine(fragment)}#pragma fragscope vertex "${vertexName}"\n`;
}

/** It paints the shape grey, in the vertex shader's own version of GLSL. */
function waitingFragment(vertex: StageFile): string {
  const [line, version = '100'] =
    /^[ \t]*#[ \t]*version[ \t]+(\d+)[ \t\w]*/m.exec(vertex.text) ?? [];
  const color = Number(version) < 130 ? 'gl_FragColor' : 'color';
  const text = [
    line ? `${line.trim()}\n` : '',
    WAITING,
    !line || version === '100' || line.includes(' es') ? 'precision highp float;\n' : '',
    color === 'color' ? 'out vec4 color;\n' : '',
    `\nvoid main() {\n  ${color} = vec4(0.6, 0.6, 0.6, 1.0);\n}\n`,
  ];
  return namingVertex(text.join(''), vertex.name);
}

/** The vertex shader of a `work` that still has the stand-in, as it was made. */
function waitingVertexOf({ main, files }: Work): StageFile | undefined {
  const name = VERTEX_PRAGMA.exec(files[main] ?? '')?.[1] ?? '';
  const vertex = { name, text: files[name] ?? '' };
  return files[main] === waitingFragment(vertex) ? vertex : undefined;
}

const pairedWith = (name: string) =>
  `The two are now a pair. The fragment shader’s last line names \`${name}\` as its vertex shader.`;
const stemOf = (name: string) => name.replace(/\..*/, '');
const plainLines = (text: string) => text.replace(/\r\n?/g, '\n');

function freeName(name: string, files: Work['files']): string {
  let free = name;
  for (let number = 2; Object.hasOwn(files, free); number++) free = `${number}-${name}`;
  return free;
}

export class StagePairing {
  readonly #ask: AskFit;
  readonly #arrivals: Arrivals;

  constructor(ask: AskFit, arrivals: Arrivals = { last: {} }) {
    this.#ask = ask;
    this.#arrivals = arrivals;
  }

  /** It joins the open shader if that has just come or reads its varyings, and else waits. */
  takeVertex(arrived: StageFile, open: Work | undefined, isFile: boolean): Pairing {
    const fragment = open?.files[open.main] ?? '';
    const fit = this.#ask('fitOfStages', { fragment, vertex: arrived.text });
    const follows = this.#arrivals.last.fragment === plainLines(fragment);
    const isNamesake = isFile && stemOf(arrived.name) === stemOf(open?.main ?? '');
    if (open && (fit === 'matching' || (fit === 'possible' && (follows || isNamesake)))) {
      // The open shader may be a bystander, and the vertex shader's own partner still to come.
      this.#arrivals.last = follows ? {} : { vertex: arrived };
      const name = freeName(arrived.name, open.files);
      const files = { [open.main]: namingVertex(fragment, name), [name]: arrived.text };
      return { files, remark: pairedWith(name) };
    }
    this.#arrivals.last = {};
    const main = freeName(`${stemOf(arrived.name)}.frag`, { [arrived.name]: '' });
    const files = { [main]: waitingFragment(arrived), [arrived.name]: arrived.text };
    const title = isFile ? stemOf(arrived.name) : 'Pasted shader';
    return {
      work: { title, main, files, images: {}, state: {} },
      remark: 'That is a vertex shader. Paste or drop its fragment shader next.',
    };
  }

  /** A newer text of the open fragment shader keeps the pragmas that were added at its end. */
  takeNewer(fragment: string, { main, files }: Work): Pairing | undefined {
    const added = ADDED_PRAGMAS.exec(files[main] ?? '')?.[0] ?? '';
    const name = VERTEX_PRAGMA.exec(added)?.[1] ?? '';
    const vertex = files[name];
    if (vertex === undefined || VERTEX_PRAGMA.test(plainLines(fragment))) return undefined;
    if (this.#ask('fitOfStages', { fragment, vertex }) !== 'matching') return undefined;
    return {
      files: { [main]: endingLine(fragment) + added },
      remark: `It is still paired with \`${name}\`, by the lines at its end.`,
    };
  }

  /** Undefined unless a vertex shader was waiting for it. */
  takeFragment(arrived: Work, open: Work | undefined): Pairing | undefined {
    const fragment = arrived.files[arrived.main] ?? '';
    const waiting = open && waitingVertexOf(open);
    const vertex = waiting ?? this.#arrivals.last.vertex;
    const fit = vertex ? this.#ask('fitOfStages', { fragment, vertex: vertex.text }) : 'none';
    this.#arrivals.last = {};
    if (open && waiting && fit !== 'none' && Object.keys(arrived.files).length === 1) {
      const files = { [open.main]: namingVertex(fragment, waiting.name) };
      return { files, remark: pairedWith(waiting.name) };
    }
    if (vertex && fit === 'matching') {
      const name = freeName(vertex.name, arrived.files);
      const files = {
        ...arrived.files,
        [arrived.main]: namingVertex(fragment, name),
        [name]: vertex.text,
      };
      return { work: { ...arrived, files }, remark: pairedWith(name) };
    }
    this.#arrivals.last = { fragment: plainLines(fragment) };
    return undefined;
  }
}
