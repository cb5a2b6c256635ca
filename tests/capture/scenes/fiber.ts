// React Three Fiber, drawing on demand.

import { Canvas, invalidate, useFrame } from '@react-three/fiber';
import { createElement as h } from 'react';
import { createRoot } from 'react-dom/client';

function Ready() {
  useFrame(() => (globalThis.draw = () => invalidate()));
  return null;
}

const stand = document.querySelector('canvas');
const holder = document.createElement('div');
holder.style.cssText = `width: ${stand.width}px; height: ${stand.height}px`;
stand.replaceWith(holder);
createRoot(holder).render(
  h(
    Canvas,
    { frameloop: 'demand', camera: { position: [0, 1, 2.6] } },
    h('color', { attach: 'background', args: ['#223'] }),
    h('ambientLight', { intensity: 0.5 }),
    h('pointLight', { position: [2, 2, 3], intensity: 30 }),
    h(
      'mesh',
      { rotation: [0.4, 0.7, 0], position: [-0.8, 0, 0] },
      h('boxGeometry'),
      h('meshStandardMaterial', { color: 'orange' }),
    ),
    h(
      'mesh',
      { position: [0.8, 0, 0] },
      h('sphereGeometry', { args: [0.8, 20, 12] }),
      h('meshPhysicalMaterial', { color: 'teal', clearcoat: 1, clearcoatRoughness: 0.3 }),
    ),
    h(Ready),
  ),
);
