// The tabs that a shader can gain and lose, and what each change does to its files.

import type { PassTab } from '../api/protocol.ts';
import type { RemovedTab } from '../store/drafts.ts';
import type { Work } from '../store/work.ts';

type Files = Work['files'];

export const IMAGE = 'Image';
export const COMMON = 'Common';
export const CUBE = 'Cube A';
/** A file with one of these names is that tab, with no pragma to say so. */
export const TABS = [COMMON, 'Buffer A', 'Buffer B', 'Buffer C', 'Buffer D', CUBE];

const COMMON_PRAGMA = /^[ \t]*#[ \t]*pragma[ \t]+fragscope[ \t]+common[ \t]+"([^"\n]+)"/m;
/** It stands before the pragmas that named a tab which was removed. */
const SET_ASIDE = '// (removed) ';

/** The tab that a file such as `buffer_a.glsl` or `Buf A.txt` is named after. */
export function tabNamedBy(fileName: string): string | undefined {
  const letters = (name: string) => name.toLowerCase().replace(/[ _-]/g, '');
  const stem = letters(fileName.replace(/\.\w+$/, ''))
    .replace(/^buf(?=.$)/, 'buffer')
    .replace('cubemap', 'cube');
  return [IMAGE, ...TABS].find((tab) => letters(tab) === stem);
}

/** With Common, and with those that were added since the core last gave `passes`. */
export function tabsOf(
  { main, files }: Pick<Work, 'main' | 'files'>,
  passes: PassTab[],
): PassTab[] {
  const common = COMMON_PRAGMA.exec(files[main] ?? '')?.[1];
  const fileOf = (name: string) =>
    (name === COMMON ? common : passes.find((pass) => pass.name === name)?.file) ?? name;
  const tabs = TABS.map((name) => ({ name, file: fileOf(name) })).filter(
    ({ name, file }) => Object.hasOwn(files, file) && (file !== name || name !== main),
  );
  const ofMacros = passes.filter(({ name }) => name !== IMAGE && !TABS.includes(name));
  // The vertex stage is among those, just before Image.
  return [...tabs, ...ofMacros, { name: IMAGE, file: main }];
}

function bufferCode(name: string, howToRead: string): string {
  return `// ${name} keeps what it returns, and here reads it back in the next frame.
${howToRead}
#pragma fragscope channel 0 "${name}"

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = fragCoord / iResolution.xy;
  vec4 last = texture(iChannel0, uv);
  vec2 spot = iResolution.xy * (0.5 + 0.3 * vec2(cos(iTime), sin(2.0 * iTime)));
  float ink = 1.0 - smoothstep(0.03, 0.04, distance(fragCoord, spot) / iResolution.y);
  fragColor = max(0.98 * last, ink);
}
`;
}

function wgslBufferCode(name: string): string {
  return `// ${name} keeps what it returns, and here reads it back in the next frame.
// In another pass, declare a texture_2d<f32> and pick ${name} for it under the code.
@group(0) @binding(0) var last: texture_2d<f32>; // @texture "${name}"
@group(0) @binding(1) var<uniform> resolution: vec2f;
@group(0) @binding(2) var<uniform> time: f32;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let before = textureLoad(last, vec2i(position.xy), 0);
  let spot = resolution * (0.5 + 0.3 * vec2f(cos(time), sin(2.0 * time)));
  let ink = 1.0 - smoothstep(0.03, 0.04, distance(position.xy, spot) / resolution.y);
  return max(0.98 * before, vec4f(ink));
}
`;
}

function cubeCode(howToRead: string): string {
  return `// Cube A draws the six faces of a cube map, a colour for each direction.
${howToRead}

void mainCubemap(out vec4 fragColor, in vec2 fragCoord, in vec3 rayOri, in vec3 rayDir) {
  fragColor = vec4(0.5 + 0.5 * rayDir, 1.0);
}
`;
}

/** Code that works as it stands, and says how the Image whose text is given can use it. */
export function starterOf(name: string, image: string, isWgsl: boolean): string {
  const isToy = /\bmainImage\b/.test(image);
  if (name === COMMON) {
    const advice = isToy ? '' : '// Other code reads it with: #include "Common"\n';
    return `// Common is read before every pass that has \`mainImage\` or \`mainCubemap\`.\n${advice}\n`;
  }
  if (name !== CUBE && isWgsl) return wgslBufferCode(name);
  const pick = (sampler: string) =>
    `// In another pass, read ${sampler} and pick ${name} for it under the code.`;
  if (name !== CUBE) return bufferCode(name, pick(isToy ? 'a channel' : 'a `sampler2D`'));
  // Only a pragma makes a channel a cube map.
  const pragma = `// Another pass reads it with: #pragma fragscope channel 0 "${name}"`;
  return cubeCode(isToy ? pragma : pick('a `samplerCube`'));
}

/** Matches the start of each pragma that names the tab. */
function pragmasNaming(name: string, prefix: string): RegExp {
  const naming = name === COMMON ? 'common\\b' : `(?:pass|channel)\\b.*"${name}"`;
  const start = prefix.replace(/[()]/g, '\\$&');
  return new RegExp(`^${start}(?=[ \\t]*#[ \\t]*pragma[ \\t]+fragscope[ \\t]+${naming})`, 'gm');
}

const rewritten = (files: Files, pattern: RegExp, start: string): Files =>
  Object.fromEntries(
    Object.entries(files).map(([file, text]) => [file, text.replace(pattern, start)]),
  );

/** The pragmas that name it would now be errors, and become comments. A `shared` file stays. */
export function withoutTab(files: Files, { name, file }: PassTab, shared: boolean): Files {
  const rest = { ...files };
  if (!shared) delete rest[file];
  return rewritten(rest, pragmasNaming(name, ''), SET_ASIDE);
}

/** Undoes `withoutTab`. A file that has since been made under the same name stays as it is. */
export function withTabBack(files: Files, { name, file, text }: RemovedTab): Files {
  return { [file]: text, ...rewritten(files, pragmasNaming(name, SET_ASIDE), '') };
}
