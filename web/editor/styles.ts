/// <reference types="../element/style/css.d.ts" />

import code from './style/code.css';
import drafts from './style/drafts.css';
import sharing from './style/sharing.css';
import workshop from './style/workshop.css';

/** Returns what takes them away again. */
export function adoptStyles(root: ShadowRoot, extra = ''): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(workshop + drafts + code + sharing + extra);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet));
}
