// fragscope-inspector.js: what opens over a page once a frame is frozen. The capture script fetches
// it at the first press.

import type { Press } from '../capture/fragscope-inspector.js';
import { isOnShow, type Ledger } from '../capture/ledger.ts';
import { make } from '../element/dom.ts';
import { InspectorDialog } from './dialog.ts';
import styles from './style.css';
import { framesOf } from './waiting.ts';

/** Whatever the page listens for, what happens in the inspector is none of its business. */
const INPUT_EVENTS =
  'keydown keyup keypress pointerdown pointerup pointermove mousedown mouseup mousemove click dblclick contextmenu wheel touchstart touchmove touchend paste drop dragover';

function pressFor(ledger: Ledger, { watch }: Press): Press {
  const busy = new AbortController();
  return { coming: new Map([[ledger, watch(ledger, busy.signal)]]), watch, fromStart: false, busy };
}

export async function inspect(press: Press): Promise<void> {
  const host = make('fragscope-inspector' as 'div');
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  const shadow = host.attachShadow({ mode: 'open' });
  shadow.adoptedStyleSheets = [sheet];
  for (const type of INPUT_EVENTS.split(' '))
    host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  document.documentElement.append(host);
  for (let next: Press | undefined = press; next;) {
    const frames = await framesOf(next, shadow);
    const idle = [...press.coming.keys()].filter(
      (ledger) => isOnShow(ledger) && !frames?.some((frame) => frame.ledger === ledger),
    );
    const awaited: Ledger | undefined =
      frames && (await new InspectorDialog(frames, idle).show(shadow));
    next = awaited && pressFor(awaited, press);
  }
  host.remove();
}
