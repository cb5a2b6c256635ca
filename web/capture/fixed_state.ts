// What WebGL does to a draw before and after its shaders.

import { type Box, intersection } from './format.ts';
import { GL, nameOf } from './ledger.ts';
import type { Loan } from './loan.ts';
import { blendParameters } from './understudy.ts';

// These are EXT_clip_control's.
const CLIP_ORIGIN = 0x935c;
const CLIP_DEPTH_MODE = 0x935d;
const LOWER_LEFT = 0x8ca1;
const NEGATIVE_ONE_TO_ONE = 0x935e;

function scissorOf({ gl }: Loan): Box | undefined {
  return gl.isEnabled(GL.SCISSOR_TEST) ? ([...gl.getParameter(GL.SCISSOR_BOX)] as Box) : undefined;
}

export function scissored(loan: Loan, box: Box): Box {
  return intersection(box, scissorOf(loan) ?? box);
}

export function fixedStateOf(loan: Loan) {
  const { gl } = loan;
  const named = (parameter: number) => nameOf(gl.getParameter(parameter));
  const tests = (test: number, bits: number) => gl.isEnabled(test) && gl.getParameter(bits) > 0;
  const masks: boolean[] = gl.getParameter(GL.COLOR_WRITEMASK);
  return {
    bits: masks.map(
      (on, channel): number => (on ? 1 : -1) * gl.getParameter(GL.RED_BITS + channel),
    ),
    viewport: [...gl.getParameter(GL.VIEWPORT)] as Box,
    scissor: scissorOf(loan),
    cull: gl.isEnabled(GL.CULL_FACE) ? named(GL.CULL_FACE_MODE) : undefined,
    frontFace: named(GL.FRONT_FACE),
    depth: tests(GL.DEPTH_TEST, GL.DEPTH_BITS)
      ? { test: named(GL.DEPTH_FUNC), writes: gl.getParameter(GL.DEPTH_WRITEMASK) as boolean }
      : undefined,
    stencil: tests(GL.STENCIL_TEST, GL.STENCIL_BITS),
    blend: gl.isEnabled(GL.BLEND)
      ? {
          equations: blendParameters().equations.map(named),
          factors: blendParameters().factors.map(named),
          color: [...(gl.getParameter(GL.BLEND_COLOR) as Float32Array)],
        }
      : undefined,
  };
}

/** The rest of that state, where it would change what the shaders see. */
export function gapsInFixedState({ gl, ledger }: Loan, fragment: string): string[] {
  const [near, far]: [number, number] = gl.getParameter(GL.DEPTH_RANGE);
  const readsDepth = /gl_FragCoord(?!\.[xy]+\b)|gl_DepthRange/.test(fragment);
  const clipsOtherwise =
    ledger.extensions.ext_clip_control &&
    (gl.getParameter(CLIP_ORIGIN) !== LOWER_LEFT ||
      gl.getParameter(CLIP_DEPTH_MODE) !== NEGATIVE_ONE_TO_ONE);
  return [
    (near !== 0 || far !== 1) && 'depth range',
    readsDepth && gl.isEnabled(GL.POLYGON_OFFSET_FILL) && 'polygon offset',
    clipsOtherwise && 'clip control',
    gl.isEnabled(GL.SAMPLE_ALPHA_TO_COVERAGE) && 'alpha to coverage',
  ].flatMap((state) => (state ? `The page's ${state} was not captured.` : []));
}
