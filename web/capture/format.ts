// What a `.capture` file says of a frame. docs/capture-reference.md describes it, and
// src/capture/read_capture.cpp reads it. Words in capitals are the names of WebGL's constants.

export const CAPTURE_VERSION = 1;
export const CAPTURE_FILE = 'frame.capture';

/** Of a capture before it is compressed. */
export const MAX_MEBIBYTES = 512;
export const MAX_DRAWS = 4000;
/** Of one draw, counting every instance. */
export const MAX_VERTICES = 1_000_000;

/** One piece of the file's data, by its place in `Header.data`. */
export type Slice = number;
/** x, y, width and height, from the bottom left. */
export type Box = [number, number, number, number];
export type Size = [number, number, number];

export type Format = 'byte' | 'srgb' | 'half' | 'float' | 'int' | 'uint' | 'depth';
export type Shape = 'flat' | 'volume' | 'cube' | 'layered';

/** What a draw did at a pixel. A discarded fragment counts as none. */
export const [UNTOUCHED, HIDDEN, WRITTEN] = [0, 1, 2];

/** One picture that can be drawn into. */
export interface Target {
  /** The texture or the renderbuffer. The canvas is 0, and its depth buffer 1. */
  object: number;
  level: number;
  layer: number;
  width: number;
  height: number;
  format: Format;
  samples: number;
}

/** A texture as it was when a draw read it. */
export interface Image {
  object: number;
  baseLevel: number;
  shape: Shape;
  format: Format;
  levels: { size: Size; texels: Slice }[];
}

export interface Sampler {
  /** None if the page read (0, 0, 0, 1). */
  image?: number;
  /** Why it did, worded to follow the sampler's name. */
  empty?: string;
  min: string;
  mag: string;
  wrap: string[];
  compare: string;
  anisotropy: number;
}

export interface Mesh {
  /** Of each primitive. */
  corners: number;
  vertices: number;
  instances: number;
  indices: Slice;
  attributes: Record<string, { size: number; perInstance: boolean; values: Slice }>;
}

interface Change {
  /** Those that it changes. */
  targets: number[];
  box: Box;
}

export interface Draw extends Change {
  kind: 'draw';
  /** Its fragment shader. */
  file: string;
  /** The first that gets an output, or else its depth. */
  target: number;
  fates: Slice;
  before?: Slice;
  after?: Slice;
  /** For each of its `targets`, the location of the output that goes there, or -1 for its depth. */
  outputs: number[];
  /** Of each channel in the target. One that is masked has its number negated. */
  bits: number[];
  mesh?: Mesh;
  /** As 64-bit floats. */
  uniforms: Record<string, Slice>;
  samplers: Record<string, Sampler>;
  viewport: Box;
  scissor?: Box;
  cull?: string;
  frontFace: string;
  depth?: { test: string; writes: boolean };
  stencil: boolean;
  blend?: { equations: string[]; factors: string[]; color: number[] };
  /** What could not be captured, each as a sentence. */
  gaps: string[];
}

export type Step =
  | Draw
  | (Change & { kind: 'clear'; color?: number[] })
  | (Change & { kind: 'upload' })
  /** A box with a negative side is mirrored. */
  | (Change & { kind: 'copy'; source: number; from: Box; to: Box });

export interface Header {
  /** The length of each piece. They follow the header, each padded to a multiple of 4 bytes. */
  data: number[];
  targets: Target[];
  images: Image[];
  steps: Step[];
}

export function intersection([x, y, width, height]: Box, other: Box): Box {
  const [left, bottom] = [Math.max(x, other[0]), Math.max(y, other[1])];
  const across = Math.min(x + width, other[0] + other[2]) - left;
  const up = Math.min(y + height, other[1] + other[3]) - bottom;
  return across > 0 && up > 0 ? [left, bottom, across, up] : [0, 0, 0, 0];
}
