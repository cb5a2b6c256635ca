// p5.js, which draws at every animation frame.

import { swirl } from './pictures.ts';

const stand = document.querySelector('canvas');
stand.remove();
globalThis.p5.disableFriendlyErrors = true;
new globalThis.p5((p) => {
  let picture;
  p.setup = () => {
    p.createCanvas(stand.width, stand.height, p.WEBGL);
    picture = p.createGraphics(64, 64);
    picture.drawingContext.drawImage(swirl(), 0, 0);
    p.frameRate(10);
  };
  p.draw = () => {
    p.background(30, 40, 60);
    p.noStroke();
    p.ambientLight(70);
    p.directionalLight(255, 240, 220, -0.4, 0.5, -1);
    p.push();
    p.translate(-55, 0);
    p.rotate(0.7, [1, 1.5, 0]);
    p.texture(picture);
    p.box(70);
    p.pop();
    p.translate(55, 0);
    p.fill(230, 120, 60);
    p.specularMaterial(120);
    p.shininess(20);
    p.sphere(45);
    globalThis.draw = () => {};
  };
});
