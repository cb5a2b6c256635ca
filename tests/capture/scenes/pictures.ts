// An image for the scenes' textures. It is smooth, and no flip or turn maps it onto itself.

export function swirl(side = 64) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const image = new ImageData(side, side);
  for (let at = 0; at < side * side; at++) {
    const [u, v] = [(at % side) / side, Math.floor(at / side) / side];
    const wave = (phase) => 140 + 90 * Math.sin(2 * Math.PI * phase);
    image.data.set([wave(u), wave(v + 0.1), wave(u + 2 * v), 255], 4 * at);
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}
