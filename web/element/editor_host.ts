// What a figure and its editor know of each other. The editor is bundled apart, so these are types.

import type { PlacedDiagnostic } from '../api/protocol.ts';
import type { Settings } from './attributes.ts';
import type { Driver, Pane } from './pane.ts';
import type { Panes } from './panes.ts';
import type { ShaderText } from './shader_text.ts';

/** The element without its `source` and `bundle`: an editor reaches those through the ShaderText. */
export interface EditedFigure extends HTMLElement {
  readonly ready: Promise<void>;
  readonly diagnostics: PlacedDiagnostic[];
  readonly time: number;
  readonly pass: string;
  playing: boolean;
  state: Settings;
}

export interface EditorHost {
  figure: EditedFigure;
  /** An editor has one text all its life. */
  text: ShaderText;
  panes: Panes;
  driver: Driver;
  /** A held figure goes on probing, and draws nothing. */
  hold(held: boolean): void;
  /** The code is now shown in the editor, or in the listing. */
  noteEditing(editing: boolean): void;
}

export interface Editor extends Pane {
  editing: boolean;
  share(): void;
  /** Runs `plainReset`, and sees to it that none of the reader's work is lost. */
  reset(plainReset: () => void): void;
  /** Likewise, for Restart. */
  restart(): void;
  /** The figure has left the page. It may come back. */
  suspend(): void;
  dispose(): void;
}

/** `place` is where the figure's drafts are kept. */
export type EditorFactory = (host: EditorHost, place: string) => Promise<Editor>;
