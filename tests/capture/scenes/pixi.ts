// PixiJS, which batches sprites and shapes, and draws a filter through a texture.

import { swirl } from './pictures.ts';

const { Application, ColorMatrixFilter, Graphics, Sprite, Texture } = globalThis.PIXI;
const canvas = document.querySelector('canvas');
const app = new Application();
const { width, height } = canvas;
await app.init({
  canvas,
  width,
  height,
  background: '#345',
  preference: 'webgl',
  autoStart: false,
});

const texture = Texture.from(swirl());
const turned = new Sprite({ texture, x: 60, y: 10, scale: 1.4, rotation: 0.4, tint: 0xffeecc });
const filtered = new Sprite({ texture, x: 150, y: 70 });
const sepia = new ColorMatrixFilter();
sepia.sepia(false);
filtered.filters = [sepia];
app.stage.addChild(turned, new Graphics().circle(170, 36, 28).fill(0x44cc88), filtered);
globalThis.draw = () => app.render();
app.render();
