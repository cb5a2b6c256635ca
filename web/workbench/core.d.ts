// The module that Emscripten makes of src/workbench/web/bindings.cpp.

import type { Picture } from '../element/bundle.ts';
import type { Work } from '../store/work.ts';

export interface Status {
  /** Goes up when the workbench opens something by itself: a lesson or a new graph. */
  opened: number;
  title: string;
  kind: 'none' | 'shader' | 'graph';
  /** Goes up with each step that can be undone, and with each undoing. */
  edits: number;
  unsaved: boolean;
  typing: boolean;
  /** An ImGuiMouseCursor. */
  cursor: number;
}

/** Those that return a string return why they failed, or nothing. */
export interface Core {
  start(canvas: string): string;
  open(work: Omit<Work, 'images'> & { images: Record<string, Picture> }): string;
  openLesson(path: string): boolean;
  work(exported: boolean): (Omit<Work, 'images'> & { fault?: string }) | null;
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
  setFocus(focused: boolean): void;
  type(text: string): void;
  setModifiers(control: boolean, shift: boolean): void;
  /** By Dear ImGui's name for it. */
  setKey(name: string, down: boolean): void;
}

export default function createModule(): Promise<{ Page: new () => Core }>;
