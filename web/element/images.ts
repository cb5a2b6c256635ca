// Image files in a page. PNG and JPEG go to the decoder that the command line has, so that they
// read the same everywhere. The browser reads the formats that only it knows, and all of them where
// the decoder is not served.

import {
  type Bundle,
  type Decoded,
  type DecodedImage,
  isMeshName,
  type Picture,
} from './bundle.ts';
import { decodePngOrJpeg } from './image_decoder.ts';
import { fetchModule } from './release.ts';

export const MAX_IMAGE_SIDE = 8192;

const decoded = new WeakMap<Blob, Decoded>();

/** Puts into `decoded` the meshes among `files`, and the files that they name. */
export type MeshDecoding = (
  files: Bundle['images'],
  decoded: WeakMap<Blob, Decoded>,
) => Promise<void>;

/** Fetches it at the first call. After a failure, the next call tries again. */
export function moduleOnDemand(url: URL) {
  let module: Promise<WebAssembly.Module | undefined> | undefined;
  return () => (module ??= fetchModule(url).catch(() => (module = undefined)));
}

const fetchDecoder = moduleOnDemand(new URL('./fragscope-image.wasm', import.meta.url));

/** A 2D canvas multiplies colour by alpha, which loses it where alpha is low. A texture does not. */
function texelsOf(bitmap: ImageBitmap): Picture | undefined {
  const { width, height } = bitmap;
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return undefined;
  const rgba = new Uint8Array(4 * width * height);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  const failed = gl.getError();
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return failed ? undefined : { width, height, rgba };
}

function pixelsOf(bitmap: ImageBitmap): DecodedImage {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) return 'needs more memory than there is';
  context.drawImage(bitmap, 0, 0);
  const rgba = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  return { width, height, rgba };
}

async function decodeInBrowser(file: Blob): Promise<DecodedImage> {
  const bitmap = await createImageBitmap(file, {
    colorSpaceConversion: 'none',
    premultiplyAlpha: 'none',
  });
  const image =
    Math.max(bitmap.width, bitmap.height) > MAX_IMAGE_SIDE
      ? `is too large: the limit is ${MAX_IMAGE_SIDE} pixels on a side`
      : (texelsOf(bitmap) ?? pixelsOf(bitmap));
  bitmap.close();
  return image;
}

/** Never rejects. A file is decoded once, however often this is called. */
export async function decodeImage(file: Blob): Promise<DecodedImage> {
  let image = decoded.get(file) as DecodedImage | undefined;
  try {
    const module = !image && (await fetchDecoder());
    if (module) image = await decodePngOrJpeg(module, new Uint8Array(await file.arrayBuffer()));
    image ??= await decodeInBrowser(file);
  } catch {
    image = 'is damaged, or of a kind that this browser cannot read';
  }
  decoded.set(file, image);
  return image;
}

/** Undefined if every image is decoded already, so that an edit of the text need not wait. */
export function decodeImages(
  { images }: Bundle,
  decodeMeshes: MeshDecoding,
): Promise<unknown> | undefined {
  const files = Object.values(images).filter((file) => !decoded.has(file));
  if (files.length === 0) return undefined;
  const meshes = Object.keys(images).some(isMeshName) && decodeMeshes(images, decoded);
  return Promise.resolve(meshes).then(() => Promise.all(files.map(decodeImage)));
}

/** Call `decodeImages` first. */
export function withPictures(bundle: Bundle): Bundle<Decoded> {
  const images = Object.entries(bundle.images).flatMap(([name, file]) => {
    const image = decoded.get(file);
    return image ? [[name, image] as const] : [];
  });
  return { ...bundle, images: Object.fromEntries(images) };
}
