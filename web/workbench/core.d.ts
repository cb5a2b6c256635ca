// The module that Emscripten makes of src/workbench/web/bindings.cpp.

import type { Decoded } from '../element/bundle.ts';
import type { Work } from '../store/work.ts';

export interface Status {
  /** Goes up when the workbench opens something by itself: a lesson or a new graph. */
  opened: number;
  title: string;
  /** Its path, if a lesson is open. */
  lesson: string;
  kind: 'none' | 'shader' | 'graph';
  /** Goes up with each step of a graph, each undoing, and each value that is set in a shader. */
  edits: number;
  unsaved: boolean;
  typing: boolean;
  /** An ImGuiMouseCursor. */
  cursor: number;
}

/** Those that return a string return why they failed, or nothing. */
export interface Core {
  start(canvas: string): string;
  open(work: Omit<Work, 'images'> & { images: Record<string, Decoded> }): string;
  openLesson(path: string): boolean;
  openNewGraph(): void;
  /** Back to the lessons. */
  close(): void;
  rename(title: string): void;
  /** The open graph's result as RGBA, top row first. Null if it would take long. */
  drawGraph(width: number, height: number): Uint8ClampedArray<ArrayBuffer> | null;
  work(exported: boolean): (Omit<Work, 'images'> & { fault?: string }) | null;
  /** The includes and images that the open shader names and lacks. */
  missing(): string[];
  status(): Status;
  /** Returns whether it wants another frame. */
  frame(width: number, height: number, pixelRatio: number, seconds: number): boolean;
  markSaved(): void;
  showProblem(problem: string): void;
  /** JSON. Frames are recorded from the first call on. */
  report(): string;

  movePointer(x: number, y: number, touch: boolean): void;
  losePointer(): void;
  setButton(button: number, down: boolean): void;
  turnWheel(x: number, y: number): void;
  /** Whether some input has yet to be taken in by a frame. */
  inputWaits(): boolean;
  /** Whether what is under the pointer can scroll further up, if `direction` is negative, or down. */
  wheelScrolls(direction: number): boolean;
  setFocus(focused: boolean): void;
  type(text: string): void;
  setModifiers(control: boolean, shift: boolean): void;
  /** By Dear ImGui's name for it. */
  setKey(name: string, down: boolean): void;
}

export default function createModule(): Promise<{ Page: new () => Core }>;
