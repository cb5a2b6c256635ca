// A figure's attributes once a link, a step or a prediction has changed some of them.

import { FRAMES_PER_SECOND } from '../api/clock.ts';
import type { Settings } from '../element/attributes.ts';
import { Fault, type Place } from './faults.ts';
import type { Action } from './reference.ts';
import type { Figure } from './site.ts';

export const FRAME_OR_TIME = "'frame' and 'time' both say when: give only one";
/** They name the lines or the variables of one pass, and mean nothing in another. */
export const OF_ONE_PASS = ['line', 'site', 'pins', 'lines', 'show', 'watch', 'marks', 'plot'];

/** All of a vertex stage's corners share its lines and variables. */
export function passOf(attributes: Settings): string {
  return attributes.pass?.replace(/^(Vertex) \d$/, '$1') ?? 'Image';
}

/** In seconds. */
export function timeOf({ frame, time = '0' }: Settings): number {
  return frame ? parseInt(frame) / FRAMES_PER_SECOND : Number(time);
}

export function timeOfFrame(text: string, place: Place): number {
  if (/^\d+$/.test(text)) return Number(text) / FRAMES_PER_SECOND;
  throw new Fault(place, `'frame' takes a whole number from 0, not '${text}'`);
}

/** The attributes with which a figure would start in the state that `action` leaves it in. */
export function attributesAfter(before: Settings, action: Action): Settings {
  const changes = Object.entries(action.uniforms).map(([name, value]) => `${name}=${value.join()}`);
  const after: Settings = { ...before, ...action.fromStart };
  if (action.pass !== undefined) after.pass = action.pass;
  after.uniforms = [before.uniforms ?? [], changes].flat().join(';');
  if (passOf(after) !== passOf(before))
    for (const name of [...OF_ONE_PASS, 'colors', 'tool']) delete after[name];
  if (action.pixel) after.pixel = action.pixel.join(' ');
  if (action.line) after.line = action.line;
  if (action.time !== undefined) {
    after.time = String(action.time);
    delete after.frame;
  }
  return after;
}

/**
 * A slider changes a simulation only from the frame on show. So that the page shows what the build
 * has checked, an action that starts afresh gives its uniforms to all the frames.
 */
export function fromFrameZero(figure: Figure, action: Action, after: Settings): Action {
  if (action.keep || !figure.shader.hasBuffers) return action;
  const { uniforms = '', input = '' } = after;
  return { ...action, fromStart: { uniforms, input } };
}
