// Babylon.js, whose materials and lights are in uniform blocks.

import { swirl } from './pictures.ts';

const B = globalThis.BABYLON;
const engine = new B.Engine(document.querySelector('canvas'), true);
const scene = new B.Scene(engine);
new B.ArcRotateCamera('camera', -1.2, 1.1, 4.5, B.Vector3.Zero(), scene);
new B.HemisphericLight('sky', new B.Vector3(0.3, 1, -0.4), scene);
new B.PointLight('lamp', new B.Vector3(2, 2, -3), scene).intensity = 0.4;

const box = B.MeshBuilder.CreateBox('box', { size: 1.4 }, scene);
box.position.x = -1;
box.material = new B.StandardMaterial('painted', scene);
box.material.diffuseTexture = new B.Texture(swirl().toDataURL(), scene);

const ball = B.MeshBuilder.CreateSphere('ball', { diameter: 1.8, segments: 12 }, scene);
ball.position.x = 1;
ball.material = Object.assign(new B.PBRMaterial('metal', scene), {
  albedoColor: new B.Color3(0.9, 0.5, 0.2),
  metallic: 0.3,
  roughness: 0.4,
});

scene.executeWhenReady(() => {
  globalThis.draw = () => requestAnimationFrame(() => scene.render());
  scene.render();
});
