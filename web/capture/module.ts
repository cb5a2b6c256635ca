// `import 'fragscope/capture'`, where a bundler can see what is loaded later.

import { install } from './install.ts';

export type { FragscopeCapture } from './members.ts';

install(() => import('./fragscope-inspector.js'));
