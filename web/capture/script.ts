// fragscope-capture.js, for a script tag.

import { install } from './install.ts';

// In a classic script from another origin, `import` knows nothing of where the script is.
const here = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src;

install(() => import(new URL('./fragscope-inspector.js', here || document.baseURI).href));
