import { FragScope } from './element.ts';

export type { PlacedDiagnostic as Diagnostic, ProbeReport } from '../api/protocol.ts';
export type { Settings } from './attributes.ts';
export { FragScope, type FragScopeEvents } from './element.ts';
export type { Bundle, Picture } from './bundle.ts';
export type { Reading } from './reading.ts';

// A page may load this module twice, under two addresses.
if (globalThis.customElements && !customElements.get('frag-scope')) {
  customElements.define('frag-scope', FragScope);
}
