// What passes between the page and the core. src/wasm writes the other side.

import type { InspectCommands, Inspection } from './inspect/protocol.ts';

export type Point = [x: number, y: number];
/** Non-finite numbers travel as text. */
export type JsonNumber = number | 'nan' | 'inf' | '-inf';

export type TokenClass =
  'plain' | 'keyword' | 'function' | 'number' | 'uniform' | 'comment' | 'annotation' | 'directive';
export type Run = [kind: TokenClass, text: string];

export interface ListedLine {
  number: number;
  runs: Run[];
  display: 'shown' | 'folded' | 'dropped';
  choosable: boolean;
  /** The room that each of its values needs. */
  values: { name: string; characters: number; swatch: boolean }[];
}

export interface ShownValue {
  text: string;
  mood?: 'idle' | 'true' | 'false';
  /** It is from another call or iteration than the lines around it. */
  elsewhere?: true;
  /** RGBA, from 0 to 1. */
  swatch?: number[];
}

export interface Values {
  lines: { number: number; notRun?: true; occurrence?: string; values: ShownValue[] }[];
  readouts: { name: string; shown: ShownValue }[];
  probed?: { x: number; y: number; color: JsonNumber[] };
}

export interface ControlForm {
  kind: 'slider' | 'number' | 'color' | 'switch' | 'choice' | 'handle';
  uniform: string;
  label: string;
  description: string;
  count: number;
  low: number;
  high: number;
  step: number;
  /** Of a slider's longest readout. */
  characters: number;
  choices: string[];
  keys: string[];
}

export interface Control {
  form: ControlForm;
  values: number[];
  texts: string[];
}

export const FILTERS = ['nearest', 'linear', 'mipmap'] as const;
export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;

export interface Sampler {
  uniform: string;
  type: string;
  image: string;
  /** Indices in FILTERS and WRAPS. */
  filter: number;
  wrap: number;
  /** Its `vflip` or `noflip` has the image's rows read in the other order than usual. */
  upsideDown: boolean;
}

export interface Legend {
  /** Each 0xRRGGBB. */
  ramp: number[];
  low: string;
  high: string;
  keys: { color: number[]; label: string }[];
  note: string;
  hatched: boolean;
}

export interface Chosen {
  /** Absent if it is in another file. */
  line?: number;
  place: string;
  name: string;
  occurrence: string;
  canBeGrey: boolean;
  grey: boolean;
  hasRange: boolean;
  locked: boolean;
}

/** Points are CSS pixels from the stage's top left. */
export interface View {
  // These come only when they have changed.
  listing?: { foldable: boolean; lines: ListedLine[] };
  controls?: Control[];
  samplers?: Sampler[];
  values?: Values;
  legend?: Legend | null;

  frame: Point;
  origin: Point;
  size: Point;
  probe: {
    x: number;
    y: number;
    point: Point;
    grip: Point;
    pixelSize: number;
    loupePixels: number;
    outcome: string;
    pinned: boolean;
    stale: boolean;
  };
  handles: { uniform: string; label: string; point: Point }[];
  chosen?: Chosen;
  inspection?: Inspection;
  /** The pixel that ran out of operations and stopped the drawing, and its loop if it was in one. */
  stoppage?: { pixel: Point; file?: string; line?: number };
  hasShader: boolean;
  broken: boolean;
  hasClock: boolean;
  usesTime: boolean;
  playing: boolean;
  time: number;
  usesMouse: boolean;
  dragSetsMouse: boolean;
  revealed: boolean;
  camera: 'lens' | 'view' | 'orbit';
  zoom: number;
  fixed: boolean;
  /** Some of the picture on show is yet to be drawn. */
  partial: boolean;
  progress: number;
  notices: { text: string; offersFullResolution?: boolean }[];
}

export interface Diagnostic {
  severity: 'error' | 'warning' | 'note';
  file: string;
  line: number;
  column: number;
  message: string;
  /** UTF-16 offsets in the file. */
  from: number;
  to: number;
  /** As the command line prints it. */
  text: string;
}

export interface Problem {
  attribute: string;
  message: string;
}

export interface Variable {
  name: string;
  type: string;
  storage: 'local' | 'parameter' | 'global' | 'uniform' | 'input' | 'output';
  stage: 'fragment' | 'vertex';
  file: string;
  line: number;
  /** Empty at file scope. */
  function: string;
  comment: string;
}

export interface ProbeReport {
  color: JsonNumber[];
  discarded: boolean;
  covered: boolean;
  truncated: boolean;
  steps: {
    file: string;
    line: number;
    name: string;
    type: string;
    value: JsonNumber[];
    /** The place as written, such as `hit.color`, and its value. */
    target: string;
    written: JsonNumber[];
  }[];
  hazards: { file: string; line: number; column: number; kind: string; message: string }[];
}

/** A figure's state, in the syntax of its attributes. */
export type Settings = Record<string, string>;

export const POINTER_PHASES = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const;

export interface Commands extends InspectCommands {
  /** Takes a name and a text for each file. Returns the names that it lacks. */
  load(main: string, ...files: string[]): { files: string[]; images: string[] };
  /** It takes effect at the next `load`. A name alone drops the image; a text refuses it. */
  setImage(name: string, rgba?: ArrayBufferView | string, width?: number, height?: number): null;
  setAttribute(name: string, text?: string): null;
  resize(width: number, height: number, pixelRatio: number): null;
  /** Both return whether there is more to do. */
  update(seconds: number, budgetSeconds: number): boolean;
  updateValues(budgetSeconds: number): boolean;

  reset(): null;
  restore(...namesAndTexts: string[]): Problem[];
  pointAt(u: number, v: number): null;
  pin(x: number, y: number): null;
  unpin(): null;
  chooseLine(numberOrName?: string): boolean;
  lockRange(locked: boolean): null;
  setFlag(name: 'grey' | 'revealed' | 'dragSetsMouse', value: boolean): null;
  /** Returns what is wrong. */
  setUniform(name: string, ...values: (number | boolean)[]): string | null;
  setTexture(uniform: string, image: string, filter: number, wrap: number): null;
  setPlaying(playing: boolean): null;
  setTime(seconds: number): null;
  /** About a point, or else about the probe. */
  zoom(factor: number, x?: number, y?: number): null;
  resetCamera(): null;
  fullResolution(): null;
  /** `phase` is an index in POINTER_PHASES. */
  pointer(
    phase: number,
    id: number,
    x: number,
    y: number,
    touch: boolean,
    mayScroll: boolean,
    unfocused: boolean,
  ): null;
  keyDown(key: string, onPicture: boolean, repeat: boolean): boolean;
  keyUp(key: string): null;
  nudgeHandle(uniform: string, x: number, y: number): null;

  view(): View;
  /** Null without a shader; text for a pixel outside the frame. */
  probe(x: number, y: number): ProbeReport | string | null;
  read(name: string, line: number): { type: string; value: JsonNumber[]; shown: ShownValue } | null;
  /** At the probed pixel, within calls to a function, or in all if its name is empty. */
  operations(name: string): number;
  save(): Settings;
  diagnostics(): Diagnostic[];
  problems(): Problem[];
  variables(): Variable[];
  highlight(text: string): Run[][];
  /** Null if the text is no Shadertoy export. */
  importShadertoy(
    text: string,
  ): { main: string; files: Record<string, string>; title: string; error: string } | null;
}

export type Call = <Name extends keyof Commands>(
  name: Name,
  ...args: Parameters<Commands[Name]>
) => ReturnType<Commands[Name]>;
