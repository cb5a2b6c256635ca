// What a figure and its diagrams know of each other. They are bundled apart, so these are types.

import type { SiteInScope } from '../api/protocol.ts';
import type { CodePane } from './code.ts';
import type { Driver, Pane } from './pane.ts';
import type { Stage } from './stage.ts';

export interface DiagramHost {
  figure: HTMLElement;
  driver: Driver;
  root: HTMLElement;
  stage: Stage;
  code: CodePane;
  column: HTMLElement;
}

export interface Diagrams extends Pane {
  /** What is wrong with the author's marks and plot. */
  readonly problems: string[];
  /** Lights a variable wherever the figure shows it. */
  highlight: string | null;
  /** The picture that explains a call of a built-in. */
  sketch(place: SiteInScope): HTMLElement | undefined;
  /** Marks a `vec2` on the picture, if it is a point. With no place, takes that mark away. */
  markPoint(place?: SiteInScope): void;
  /** The figure has no core to ask, until the next `render`. */
  close(): void;
}
