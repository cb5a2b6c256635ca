// The core's commands for the editor. src/wasm/editor_commands.cpp writes the other side.

import type { Run, ShownValue } from '../element/protocol.ts';

export interface Definition {
  name: string;
  kind: 'keyword' | 'type' | 'function' | 'variable' | 'uniform';
  /** One to a line. */
  signature: string;
  help: string;
  /** The library file that has it. */
  include: string;
  /** Where the author wrote it. The line is 0 for all others. */
  file: string;
  line: number;
  /** 0 at file scope. */
  lastLineInScope: number;
}

export interface NamedValue {
  name: string;
  shown: ShownValue;
  occurrence: string;
}

export interface ValuedLine {
  number: number;
  notRun: boolean;
  chosen: boolean;
  values: NamedValue[];
}

declare module '../element/protocol.ts' {
  interface Commands {
    /** `shader` has the language's too. */
    definitions(of: 'library' | 'shader'): Definition[];
    highlightFrom(text: string, firstLine: number): Run[][];
    /** With the file's number. Null if the shader does not read it. */
    valuedLines(file: string): { file: number; lines: number[] } | null;
    /** Null until the shader has been probed. */
    valuesBetween(file: string, firstLine: number, lastLine: number): ValuedLine[] | null;
    toggleLine(file: string, line: number): null;
    valueAtByte(file: string, line: number, byteInLine: number): NamedValue | null;
    /** `sized` is whether the state fixes the frame's size. */
    bundleStatus(): { sized: boolean; missingFiles: string[]; missingImages: string[] };
    uniformWords(): number[];
    /** Bottom row first. */
    builtinImage(name: string): { width: number; height: number; rgba: number[] } | null;
  }
}
