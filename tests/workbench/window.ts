// The native workbench on an X server of the test's own, driven by xdotool.

import assert from 'node:assert/strict';
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';

import { Hands } from './hands.ts';

export const ROOT = join(import.meta.dirname, '../..');
export const PROGRAM =
  process.env.FRAGSCOPE_WORKBENCH ?? join(ROOT, 'build/native/fragscope-workbench');
const X_KEY_NAMES: Record<string, string> = {
  Control: 'ctrl',
  Enter: 'Return',
  ArrowRight: 'Right',
};

export function scratchFolder(test: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'fragscope-workbench-'));
  test.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Xvfb keeps its screen in a file, in the format of xwd. */
function readScreen(path: string): PNG {
  const dump = readFileSync(path);
  const field = (index: number) => dump.readUInt32BE(4 * index);
  const png = new PNG({ width: field(4), height: field(5) });
  const pixels = field(0) + 12 * field(19);
  for (let at = 0; at < png.data.length; at += 4) {
    png.data.writeUInt32BE(((dump.readUInt32LE(pixels + at) << 8) | 255) >>> 0, at);
  }
  return png;
}

export interface Desktop {
  hands: Hands;
  program: ChildProcess;
  xdotool(...words: (string | number)[]): Promise<void>;
}

/** The window fills a screen of 1200×760 points. It runs in `folder`. */
export async function openWindow(
  test: TestContext,
  folder: string,
  words: string[] = [],
  scale = 1,
): Promise<Desktop> {
  const own = mkdtempSync(join(tmpdir(), 'fragscope-screen-'));
  const size = `${1200 * scale}x${760 * scale}x24`;
  const server = spawn(
    'Xvfb',
    ['-displayfd', '1', '-screen', '0', size, '-fbdir', own, '-nolisten', 'tcp', '-nocursor'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  const env = { ...process.env, DISPLAY: `:${`${await once(server.stdout, 'data')}`.trim()}` };
  const report = join(own, 'report.json');
  const program = spawn(PROGRAM, [...words, '--report', report, '--scale', `${scale}`], {
    cwd: folder,
    env,
  });
  let complaints = '';
  program.stderr.on('data', (text: Buffer) => (complaints += text));
  test.after(async () => {
    for (const child of [program, server]) {
      if (child.kill()) await once(child, 'exit');
    }
    rmSync(own, { recursive: true, force: true });
    assert.equal(complaints, '');
  });

  const xdotool = async (...command: (string | number)[]) => {
    await promisify(execFile)('xdotool', command.map(String), { env });
    await sleep(20);
  };
  const hands = new Hands({
    report: async () => {
      assert.equal(program.exitCode ?? program.signalCode, null, complaints);
      return JSON.parse(await readFile(report, 'utf8').catch(() => '{}'));
    },
    screenshot: async () => readScreen(join(own, 'Xvfb_screen0')),
    move: ([x, y]) => xdotool('mousemove', x * scale, y * scale),
    button: (down) => xdotool(down ? 'mousedown' : 'mouseup', 1),
    key: (name, action) =>
      xdotool(
        action === 'press' ? 'key' : `key${action}`,
        name.replace(/\w+/g, (key) => X_KEY_NAMES[key] ?? key),
      ),
    type: (text) => xdotool('type', text),
  });
  await hands.see('menu File');
  // With no window manager, nothing else gives it the keyboard.
  await xdotool('search', '--name', 'Fragscope workbench', 'windowfocus');
  return { hands, program, xdotool };
}
