// Where the editor's parts stand among a figure's panes.

import type { Panes } from '../element/panes.ts';
import { adoptStyles } from './styles.ts';

export type EditorParts = Record<
  'messages' | 'strip' | 'code' | 'samplers' | 'pictureTools',
  HTMLElement
>;

/** Returns what takes the parts and their styles away again. */
export function layOutEditor(panes: Panes, parts: EditorParts, extraStyles?: string): () => void {
  const dropStyles = adoptStyles(panes.root.getRootNode() as ShadowRoot, extraStyles);
  // Below the code, so that a message never moves it from under the pointer.
  panes.drawer.before(parts.messages);
  panes.column.prepend(parts.strip);
  panes.column.append(parts.code, parts.samplers);
  panes.stage.element.append(parts.pictureTools);
  return () => {
    for (const part of Object.values(parts)) part.remove();
    dropStyles();
  };
}
