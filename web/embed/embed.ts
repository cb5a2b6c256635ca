// A page that is one figure, for an iframe. Its query holds the attributes, and its fragment may
// hold the shader as `source=…` or as a share link.

import { ATTRIBUTES } from '../element/attributes.ts';
import type {} from '../element/element.ts';
import { readLink } from '../store/link.ts';

const query = new URLSearchParams(location.search);
const source = new URLSearchParams(location.hash.slice(1)).get('source');
const src = query.get('src');

function isOnThisHost(address: string): boolean {
  try {
    return new URL(address, location.href).origin === new URL(location.href).origin;
  } catch {
    return false;
  }
}

if (src !== null && !isOnThisHost(src)) {
  // Or anyone's link could make this host's page fetch from anywhere.
  document.body.append('The shader must be on the same host as this page.');
} else {
  const figure = document.createElement('frag-scope');
  for (const name of ATTRIBUTES) {
    const text = query.get(name);
    if (text !== null) figure.setAttribute(name, text);
  }
  if (source !== null) figure.source = source;
  figure.style.cssText = 'height: 100vh; --fragscope-radius: 0; --fragscope-max-height: 100vh';
  document.body.style.margin = '0';
  try {
    const { work } = (await readLink(location.hash)) ?? {};
    if (work) {
      figure.setBundle(work);
      figure.state = work.state;
      if (!query.has('label') && work.title) figure.setAttribute('label', work.title);
    }
    document.body.append(figure);
  } catch (error) {
    document.body.append((error as Error).message);
  }
}
