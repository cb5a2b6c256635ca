// Reads a texture by drawing it, which works for every format: compressed ones and depths too.

import type { Format, Shape, Size } from './format.ts';
import { GL } from './ledger.ts';
import { Loan } from './loan.ts';
import { makeScratch, readPixels } from './scratch.ts';
import { halvesOf } from './store.ts';
import { attributeAt } from './vertices.ts';

const SAMPLER_TYPES = { flat: '2D', volume: '3D', cube: 'Cube', layered: '2DArray' };

/** `p` is the place in the picture, and `z` the layer, the slice's coordinate or the face. */
const PLACES = {
  flat: 'p',
  volume: 'vec3(p,z)',
  layered: 'vec3(p,z)',
  cube: 'z<.5?vec3(1,-q.y,-q.x):z<1.5?vec3(-1,-q.y,q.x):z<2.5?vec3(q.x,1,q.y):z<3.5?vec3(q.x,-1,-q.y):z<4.5?vec3(q.x,-q.y,1):vec3(-q.x,-q.y,-1)',
};

const TO_SRGB =
  'vec4(mix(12.92*t.rgb,1.055*pow(t.rgb,vec3(1./2.4))-.055,step(.0031308,t.rgb)),t.a)';

/** WebGL 1 gives only bytes. These are the four of the float in channel `c`. */
const FLOAT_BYTES = `vec4 bytes(float v){
float a=abs(v),e=floor(log2(a)),m=a/exp2(e);
if(m>=2.){m*=.5;e++;}
if(m<1.){m*=2.;e--;}
e+=127.;m=(m-1.)*8388608.;
if(a<1.18e-38)e=m=0.;
else if(!(a<=3.4028234e38)){e=255.;m=a>1.?0.:4194304.;}
return vec4(mod(m,256.),mod(floor(m/256.),256.),floor(m/65536.)+mod(e,2.)*128.,floor(e/2.)+(v<0.?128.:0.))/255.;}`;

const isBytes = (format: Format) => format === 'byte' || format === 'srgb';

function fragmentText(isWebGl2: boolean, shape: Shape, format: Format): string {
  const prefix = { int: 'i', uint: 'u' }[format as string] ?? '';
  const type = SAMPLER_TYPES[shape];
  const read = isWebGl2 ? `textureLod(s,${PLACES[shape]},l)` : `texture${type}(s,${PLACES[shape]})`;
  const wide = !isWebGl2
    ? 'bytes(c<.5?t.r:c<1.5?t.g:c<2.5?t.b:t.a)'
    : prefix
      ? 'uvec4(t)'
      : 'floatBitsToUint(t)';
  return `${isWebGl2 ? '#version 300 es' : ''}
precision highp float;precision highp int;
uniform highp ${prefix}sampler${type} s;uniform vec2 size;uniform float z,l,c;
${isWebGl2 ? `out ${isBytes(format) ? '' : 'u'}vec4 o;` : FLOAT_BYTES}
void main(){vec2 p=gl_FragCoord.xy/size,q=2.*p-1.;${prefix}vec4 t=${read};
${isWebGl2 ? 'o' : 'gl_FragColor'}=${format === 'byte' ? 't' : format === 'srgb' ? TO_SRGB : wide};}`;
}

/** Gives attribute 0 a triangle that fills the picture. */
function lendTriangle(loan: Loan): void {
  const { gl, ledger } = loan;
  const buffer = gl.createBuffer();
  loan.later(() => gl.deleteBuffer(buffer));
  loan.setAt(GL.ARRAY_BUFFER_BINDING, 'bindBuffer', GL.ARRAY_BUFFER, buffer);
  gl.bufferData(GL.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), GL.STATIC_DRAW);
  if (ledger.isWebGl2) {
    const array = gl.createVertexArray();
    loan.later(() => gl.deleteVertexArray(array));
    loan.set([GL.VERTEX_ARRAY_BINDING], gl.bindVertexArray, array);
  } else {
    const was = attributeAt(loan, 0);
    const setDivisor = (divisor: number) =>
      ledger.extensions.angle_instanced_arrays?.vertexAttribDivisorANGLE?.(0, divisor);
    setDivisor(0);
    loan.later(() => {
      gl.bindBuffer(GL.ARRAY_BUFFER, was.buffer);
      gl.vertexAttribPointer(0, was.size, was.type, was.normalized, was.stride, was.offset);
      if (!was.enabled) gl.disableVertexAttribArray(0);
      setDivisor(was.divisor);
    });
  }
  gl.vertexAttribPointer(0, 2, GL.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
}

export class TexelReader {
  /** By their fragment shaders. */
  readonly #programs = new Map<string, WebGLProgram>();

  /**
   * Of the texture on this unit, which must be filtered by the nearest texel of the nearest level.
   * WebGL 1 cannot be told a level, and picks the one that has this size.
   */
  read(outer: Loan, unit: number, shape: Shape, format: Format, size: Size, level: number) {
    const { gl, ledger } = outer;
    const [width, height, depth] = size;
    return Loan.of(ledger, (loan): ArrayBufferView => {
      const isWide = !isBytes(format);
      const scratch = makeScratch(loan, [width, height], isWide ? GL.RGBA32UI : GL.RGBA8);
      loan.later(scratch.remove);
      loan.bindFramebuffer(scratch.framebuffer);
      loan.set([GL.VIEWPORT], gl.viewport, 0, 0, width, height);
      for (const each of [GL.BLEND, GL.CULL_FACE, GL.DITHER, GL.SCISSOR_TEST])
        loan.turn(each, false);
      loan.setForFirstOutput([GL.COLOR_WRITEMASK], 'colorMask', true, true, true, true);
      lendTriangle(loan);
      const program = this.#programFor(loan, fragmentText(ledger.isWebGl2, shape, format));
      loan.set([GL.CURRENT_PROGRAM], gl.useProgram, program);
      const at = (name: string) => gl.getUniformLocation(program, name);
      gl.uniform1i(at('s'), unit);
      gl.uniform2f(at('size'), width, height);
      gl.uniform1f(at('l'), level);

      const area = width * height;
      const words = new Uint32Array((isWide ? 4 : 1) * area * depth);
      const draw = (pixels: Uint8Array | Uint32Array) => {
        gl.drawArrays(GL.TRIANGLES, 0, 3);
        return readPixels(loan, [0, 0, width, height], pixels);
      };
      for (let layer = 0; layer < depth; layer++) {
        gl.uniform1f(at('z'), shape === 'volume' ? (layer + 0.5) / depth : layer);
        if (!isWide) draw(new Uint8Array(words.buffer, 4 * area * layer));
        else if (ledger.isWebGl2) draw(words.subarray(4 * area * layer));
        for (let channel = 0; isWide && !ledger.isWebGl2 && channel < 4; channel++) {
          gl.uniform1f(at('c'), channel);
          new Uint32Array(draw(new Uint8Array(4 * area)).buffer).forEach((word, index) => {
            words[4 * (area * layer + index) + channel] = word;
          });
        }
      }
      if (format === 'depth') return new Uint32Array(area * depth).map((_, i) => words[4 * i] ?? 0);
      return format === 'half' ? halvesOf(words) : words;
    });
  }

  remove({ gl }: Loan): void {
    for (const program of this.#programs.values()) gl.deleteProgram(program);
  }

  #programFor({ gl, ledger }: Loan, fragment: string): WebGLProgram {
    const known = this.#programs.get(fragment);
    if (known) return known;
    const program = gl.createProgram();
    const vertex = `${ledger.isWebGl2 ? '#version 300 es\nin' : 'attribute'} vec4 a;void main(){gl_Position=a;}`;
    for (const [type, text] of [
      [GL.VERTEX_SHADER, vertex],
      [GL.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(type) as WebGLShader;
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.bindAttribLocation(program, 0, 'a');
    gl.linkProgram(program);
    this.#programs.set(fragment, program);
    return program;
  }
}
