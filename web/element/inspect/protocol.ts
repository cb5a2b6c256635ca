// The inspector's share of what passes between the page and the core.

import type { Legend, ListedLine, Point, ShownValue, Values } from '../protocol.ts';

/** File 0 is the shader's own. */
export interface Place {
  file: number;
  line: number;
}

export const PLOT_HEIGHT = 1000;

export interface Plot {
  low: string;
  high: string;
  /** Heights run from 0 at `low` to PLOT_HEIGHT at `high`. Null leaves a gap. */
  curves: (number | null)[][];
  zero?: number;
}

export interface March {
  loop: number;
  /** The pinned one, from 0. */
  iteration?: number;
  steps: { iteration: number; along: number; distance: number; overshot: boolean }[];
}

export interface FieldShape {
  center: Point;
  /** The axes of the claimed distance's circle. */
  first: Point;
  second: Point;
  /** Its length is the slope. */
  uphill: Point;
  sound: boolean;
}

export interface ToolOption extends Partial<Place> {
  label: string;
  selected: boolean;
}

export type ToolName = 'why' | 'problems' | 'cost' | 'distance' | 'slope' | 'ray' | 'plot' | 'gpu';

export interface ToolView {
  name: ToolName;
  title: string;
  text: string;
  progress?: number;
  pickers: { label: string; guessed: boolean; options: ToolOption[] }[];
  actions: ToolOption[];
  items: ToolOption[];
  legend: Legend | null;
  plot?: Plot;
  march?: March;
  shape?: FieldShape;
}

export interface Marks {
  notes: (Place & { kind: 'hazard' | 'mild' | 'gpu' | 'culprit'; text: string })[];
  costs: (Place & { operations: number })[];
  /** Present while the reader asks why. */
  lit?: Place[];
}

export interface Inspection {
  gpu: {
    mood: 'waiting' | 'agrees' | 'differs' | 'unknown';
    summary: string;
    detail: string;
    /** The values beside the code are the GPU's. */
    followed: boolean;
  };
  marks: Marks;
  tool?: ToolView;
  overlaid: boolean;
}

export interface LoopRun {
  site: number;
  line: number;
  count: number;
  partial: boolean;
  /** The pinned one, from 0. */
  iteration?: number;
  /** Empty unless the loop is open. */
  series: { line: number; name: string; plot: Plot }[];
}

export interface NamedSite {
  site: number;
  name: string;
}

export interface ValuePart {
  name: string;
  depth: number;
  scalar: number;
  unfolds: boolean;
  exact: string;
  value: ShownValue;
}

export interface LineDetails {
  calls: NamedSite[];
  expressions: NamedSite[];
  chosen?: NamedSite & {
    type: string;
    /** GLSL that gives the very bits. Empty if it did not run. */
    exact: string;
    unfolds: boolean;
    canBeDistance: boolean;
    parts: ValuePart[];
  };
}

export interface Expression {
  site: number;
  type: string;
  /** The line's text up to its start, and up to its end. */
  before: string;
  through: string;
  occurrence: string;
  value: ShownValue;
}

export const ACTIONS = -2;
export const ITEMS = -1;
export const UNPINNED = -1;
export const WHOLE = -1;

/** A `path` is the sites of the opened calls, outermost first. Null means that there is no run. */
export interface InspectCommands {
  openTool(name: ToolName | '', ofChosen?: boolean): null;
  /** `list` is ACTIONS, ITEMS or a picker's index. */
  takeOption(list: number, index: number): null;

  listCall(
    ...path: number[]
  ): { file: number; fileName: string; lines: ListedLine[]; callLines: number[] } | null;
  runInScope(
    openLoopCount: number,
    ...openLoopsAndPath: number[]
  ): { lines: Values['lines']; loops: LoopRun[] } | null;
  /** Only what happened inside that one call. */
  marksInCall(...path: number[]): Marks | null;
  expressionAt(textBefore: string, line: number, ...path: number[]): Expression | null;
  /** Texts are the names of the unfolded parts. */
  describeLine(line: number, ...pathAndUnfolded: (number | string)[]): LineDetails | null;
  /** `scalar` is a ValuePart's, or WHOLE. */
  chooseSite(site: number, scalar: number, ...path: number[]): null;
  chooseLineIn(line: number, ...path: number[]): null;
  /** UNPINNED lets go of a loop or a call. */
  pinIteration(site: number, iteration: number, ...path: number[]): null;
}
