// Wraps those of WebGL's methods that a capture must hear of. Until a frame is recorded, a draw
// costs one lookup and one count more than it did.

import { compiledTexts, type Gl, Ledger, type Methods, shaderTypes } from './ledger.ts';

type Method = (this: object, ...args: unknown[]) => unknown;
type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** By the canvas, the context and each of its extensions. */
const ledgers = new WeakMap<object, Ledger>();

export const ledgerOf = (canvas: Canvas) => ledgers.get(canvas);

/** The calls that change a picture. */
const CHANGES =
  /^((multiD|d)raw(Arrays|Elements|Range)|clear($|Buffer)|blitF|(compressedT|copyT|t)ex(Sub)?Image|texStorage|generateMipmap)/;

function wrap(owner: object, name: string, around: (original: Method) => Method): void {
  const original = (owner as Methods)[name];
  if (original) (owner as Methods)[name] = around(original);
}

/** `note` hears of each of the page's calls, once it has been made. */
function follow(
  owner: object,
  name: string,
  note: (ledger: Ledger, args: unknown[], result: unknown) => void,
): void {
  wrap(owner, name, (original) => {
    return function (...args) {
      const result = original.apply(this, args);
      const ledger = ledgers.get(this);
      try {
        if (ledger && !ledger.isLent) note(ledger, args, result);
      } catch {
        // The arguments were wrong, and WebGL has done nothing with them either.
      }
      return result;
    };
  });
}

function hookChanges(owner: object, names: string[]): void {
  for (const name of names.filter((each) => CHANGES.test(each))) {
    if (/ex(Image|Storage)/.test(name))
      follow(owner, name, (ledger, args) => ledger.noteTexture(name, args));
    const isDraw = name.includes('raw');
    wrap(owner, name, (original) => {
      return function (...args) {
        const ledger = ledgers.get(this);
        if (isDraw) ledger?.countDraw();
        if (!ledger?.listener || ledger.isLent) return original.apply(this, args);
        return ledger.listener(name, args, () => original.apply(this, args));
      };
    });
  }
}

function hookContexts(prototype: object, keepsBuffers: boolean): void {
  hookChanges(prototype, Object.keys(prototype));
  follow(prototype, 'createShader', (_, [type], shader) =>
    shaderTypes.set(shader as WebGLShader, type as number),
  );
  follow(prototype, 'compileShader', ({ gl }, [shader]) =>
    compiledTexts.set(shader as WebGLShader, gl.getShaderSource(shader as WebGLShader) ?? ''),
  );
  follow(prototype, 'linkProgram', (ledger, [program]) => ledger.noteLink(program as WebGLProgram));
  follow(prototype, 'getExtension', (ledger, [name], result) => {
    const extension = result as Methods | null;
    if (!extension || ledgers.has(extension)) return;
    ledgers.set(extension, ledger);
    ledger.extensions[`${name as string}`.toLowerCase()] = extension;
    hookChanges(extension, Object.keys(Object.getPrototypeOf(extension) as object));
  });
  wrap(prototype, 'getError', (original) => {
    return function () {
      const ledger = ledgers.get(this);
      if (!ledger?.errors.size || ledger.isLent) return original.call(this);
      // WebGL has one flag for each kind of error, however often that was made. Firefox has one in all.
      for (let error; (error = original.call(this) as number);) ledger.errors.add(error);
      const [first = 0] = ledger.errors;
      if (/Firefox/.test(navigator.userAgent)) ledger.errors.clear();
      ledger.errors.delete(first);
      return first;
    };
  });
  if (!keepsBuffers) return;
  follow(prototype, 'bufferData', (ledger, [target, data]) =>
    ledger.noteBuffer(target as number, data as ArrayBuffer),
  );
  follow(prototype, 'bufferSubData', (ledger, [target, offset, data]) =>
    ledger.noteBuffer(target as number, data as ArrayBuffer, offset as number),
  );
}

/** `made` hears of each context, before the page has it. */
export function hookWebGl(made: (ledger: Ledger) => void): void {
  hookContexts(WebGLRenderingContext.prototype, true);
  hookContexts(WebGL2RenderingContext.prototype, false);
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    wrap(prototype, 'getContext', (original) => {
      return function (...args) {
        const gl = original.apply(this, args) as Gl | null;
        if (!gl?.drawArrays || ledgers.has(gl)) return gl;
        const ledger = new Ledger(gl);
        ledgers.set(gl, ledger).set(this, ledger);
        made(ledger);
        return gl;
      };
    });
  }
}
