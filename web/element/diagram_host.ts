// What a figure and its diagrams know of each other. They are bundled apart, so these are types.

import type { Mention, NamedSite, PointedExpression, SiteInScope } from '../api/protocol.ts';
import type { Bundle } from './bundle.ts';
import type { CodePane, NameRequest } from './code.ts';
import type { Spot } from './inspect/scope.ts';
import type { ToolsPane } from './inspect/tools.ts';
import type { Driver, Pane } from './pane.ts';
import type { PlotRoom } from './plot_room.ts';
import type { Stage } from './stage.ts';

export interface DiagramHost {
  figure: HTMLElement & { restart(): void; readonly bundle?: Bundle };
  driver: Driver;
  root: HTMLElement;
  stage: Stage;
  code: CodePane;
  tools: ToolsPane;
  plot: PlotRoom;
  column: HTMLElement;
  drawer: HTMLElement;
  bar: HTMLElement;
}

export interface MarkedVariable {
  name: string;
  /** As the code has it, without its function's name. */
  word: string;
  /** Gives an element of the class `hued` the variable's colour. */
  style: string;
  mentions: Mention[];
}

/** Shows the value of the sub-expression under the pointer. */
export interface Tip {
  /** Returns what is there. With no spot, it goes away. */
  pointAt(spot?: Spot, event?: MouseEvent): PointedExpression | null;
  refresh(): void;
}

/** The strip that opens under a line. */
export interface Details {
  readonly element: HTMLElement;
  /** With no spot, it goes away. */
  show(spot: Spot | undefined): void;
}

export interface Diagrams extends Pane {
  readonly tip: Tip;
  /** A new list comes with every new shader. */
  readonly variables: MarkedVariable[];
  /** What is wrong with the author's marks and plot. */
  readonly problems: string[];
  /** Lights a variable wherever the figure shows it. */
  highlight: string | null;
  /** The picture that explains a call of a built-in. */
  sketch(place: SiteInScope): HTMLElement | undefined;
  /** Marks a `vec2` on the picture, if it is a point. With no place, takes that mark away. */
  markPoint(place?: SiteInScope): void;
  makeDetails(toggleCall: (call: NamedSite, spot: Spot) => void): Details;
  /** Opens or closes the picture's histogram. `opener` is the button that tells which. */
  toggleLevels(opener: HTMLElement): void;
  /** Leads from a name in the listing to its definition. */
  followName(from: NameRequest): void;
  /** Adds a row for a new watch. */
  addWatch(): void;
  /** The figure has no core to ask, until the next `render`. */
  close(): void;
}
