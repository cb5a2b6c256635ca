// Scenes in three.js. The address's fragment names one.

import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { HorizontalBlurShader } from 'three/addons/shaders/HorizontalBlurShader.js';

import { swirl } from './pictures.ts';

const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height, 0.1, 50);
camera.position.set(0, 1.6, 4);
camera.lookAt(0, 0, 0);
scene.background = new THREE.Color(0x203040);
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(2, 4, 2);
scene.add(sun, new THREE.HemisphereLight(0x8899ff, 0x332211, 0.6));

const plainly = () => renderer.render(scene, camera);

function withBloom(samples, ...passes) {
  const target = new THREE.WebGLRenderTarget(canvas.width, canvas.height, {
    type: THREE.HalfFloatType,
    samples,
  });
  const composer = new EffectComposer(renderer, target);
  composer.addPass(new RenderPass(scene, camera));
  for (const pass of passes) composer.addPass(pass);
  composer.addPass(
    new UnrealBloomPass(new THREE.Vector2(canvas.width, canvas.height), 0.4, 0.3, 0.7),
  );
  composer.addPass(new OutputPass());
  return () => composer.render();
}

const SCENES = {
  standard() {
    renderer.shadowMap.enabled = sun.castShadow = true;
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    sun.shadow.mapSize.set(256, 256);
    const options = { size: 32 };
    scene.environment = new THREE.PMREMGenerator(renderer).fromScene(
      new RoomEnvironment(),
      0,
      0.1,
      100,
      options,
    ).texture;
    scene.environmentIntensity = 0.4;
    const map = Object.assign(new THREE.CanvasTexture(swirl()), {
      colorSpace: THREE.SRGBColorSpace,
    });
    const ball = new THREE.Mesh(
      new THREE.SphereGeometry(1, 24, 16),
      new THREE.MeshStandardMaterial({ map, roughness: 0.35, metalness: 0.4 }),
    );
    const floor = new THREE.Mesh(
      new THREE.PlaneGeometry(12, 12).rotateX(-Math.PI / 2).translate(0, -1, 0),
      new THREE.MeshStandardMaterial({ color: 0x998877 }),
    );
    ball.castShadow = floor.receiveShadow = true;
    scene.add(ball, floor);
    return plainly;
  },

  instancing() {
    const boxes = new THREE.InstancedMesh(
      new THREE.BoxGeometry(0.7, 0.7, 0.7),
      new THREE.MeshPhongMaterial(),
      12,
    );
    for (let at = 0; at < boxes.count; at++) {
      const place = new THREE.Matrix4()
        .makeRotationY(at)
        .setPosition((at % 4) - 1.5, 0, Math.floor(at / 4) - 1);
      boxes.setMatrixAt(at, place);
      boxes.setColorAt(at, new THREE.Color().setHSL(at / 12, 0.7, 0.5));
    }
    scene.add(boxes);
    return plainly;
  },

  skinning() {
    const geometry = new THREE.CylinderGeometry(0.5, 0.7, 2.4, 12, 6);
    const heights = [...geometry.attributes.position.array].filter((_, at) => at % 3 === 1);
    const weights = heights.flatMap((y) => [0.5 - y / 2.4, 0.5 + y / 2.4, 0, 0]);
    geometry.setAttribute(
      'skinIndex',
      new THREE.Uint16BufferAttribute(
        heights.flatMap(() => [0, 1, 0, 0]),
        4,
      ),
    );
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
    const limb = new THREE.SkinnedMesh(
      geometry,
      new THREE.MeshLambertMaterial({ color: 0xee8855 }),
    );
    const bones = [new THREE.Bone(), new THREE.Bone()];
    limb.add(bones[0].add(bones[1])).bind(new THREE.Skeleton(bones));
    bones[1].rotation.z = 0.9;
    scene.add(limb);
    return plainly;
  },

  bloom() {
    const material = new THREE.MeshStandardMaterial({ color: 0x44aaff, emissive: 0x442200 });
    scene.add(new THREE.Mesh(new THREE.TorusKnotGeometry(0.8, 0.3, 48, 8), material));
    return withBloom(0);
  },

  /** The middle of the square divides zero by zero, and a blur spreads that to each side. */
  spoilt() {
    const material = new THREE.ShaderMaterial({
      uniforms: { reach: { value: 0.05 } },
      vertexShader: `varying vec2 place;
void main() { place = position.xy; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
      fragmentShader: `varying vec2 place;
uniform float reach;
void main() {
  float away = max(length(place) - reach, 0.0);
  float glow = sin(9.0 * away) / away;
  gl_FragColor = vec4(vec3(0.5, 0.3, 0.2) * abs(glow), 1.0);
}`,
    });
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
    const blur = new ShaderPass(HorizontalBlurShader);
    blur.uniforms.h.value = 3 / canvas.width;
    return withBloom(4, blur);
  },
};

globalThis.draw = SCENES[location.hash.slice(1)]();
globalThis.draw();
