#!/usr/bin/env node
// The command line of `fragscope-site`.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isMainThread } from 'node:worker_threads';

import { buildSite, report } from './build.ts';
import { checkAnswers } from './check.ts';
import { serveSite } from './serve.ts';

const USAGE = `usage: fragscope-site build DIR [--out DIR]
       fragscope-site serve DIR [--out DIR] [--port N]
       fragscope-site check DIR ANSWERS.json... [--seconds N]

Turns a folder of Markdown and shaders into a site of essays with live figures.
'check' marks the answers that readers downloaded from that site.

  --out DIR    where the site goes (default: _site in the folder)
  --port N     the port on 127.0.0.1 (default: 8000, or any free one if that is taken)
  --seconds N  how long one answer may take (default: 10, or more for a slow solution)`;

const MOST_SECONDS = 3600;

function checkCall([folder, ...files]: string[], limit: string | undefined) {
  if (!folder || files.length === 0) throw new Error("'check' takes a folder and files of answers");
  const seconds = limit === undefined ? undefined : Number(limit);
  if (seconds !== undefined && !(seconds > 0 && seconds <= MOST_SECONDS)) {
    throw new Error(`--seconds takes a number above 0 and up to ${MOST_SECONDS}, not '${limit}'`);
  }
  return { verb: 'check', options: { folder, files, seconds } } as const;
}

/** Throws if the call is wrong. Undefined asks for help. */
function parseCall() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      out: { type: 'string' },
      port: { type: 'string' },
      seconds: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return undefined;
  const [verb, ...paths] = positionals;
  if (verb !== 'build' && verb !== 'serve' && verb !== 'check') {
    throw new Error("the command is 'build', 'serve' or 'check'");
  }
  if (values.port !== undefined && verb !== 'serve') throw new Error("--port is for 'serve'");
  if (verb === 'check') {
    if (values.out !== undefined) throw new Error("--out is for 'build' and 'serve'");
    return checkCall(paths, values.seconds);
  }
  if (values.seconds !== undefined) throw new Error("--seconds is for 'check'");
  const [folder, ...rest] = paths;
  if (!folder || rest.length > 0) throw new Error(`'${verb}' takes one folder`);
  const port = values.port === undefined ? undefined : Number(values.port);
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 65536)) {
    throw new Error(`--port takes a number up to 65535, not '${values.port}'`);
  }
  return { verb, port, options: { folder, out: values.out ?? join(folder, '_site') } } as const;
}

function fail(status: number, error: unknown, ...more: string[]): never {
  console.error([`fragscope-site: ${(error as Error).message}`, ...more].join('\n\n'));
  process.exit(status);
}

async function main(): Promise<void> {
  // The console keeps quiet about what it could not print.
  process.stdout.on('error', ({ message }) =>
    fail(1, new Error(`cannot write to standard output: ${message}`)),
  );

  let call;
  try {
    call = parseCall();
  } catch (error) {
    fail(2, error, USAGE);
  }

  try {
    if (!call) {
      console.log(USAGE);
    } else if (call.verb === 'check') {
      if (!(await checkAnswers(call.options))) process.exitCode = 1;
    } else if (call.verb === 'serve') {
      // With no folder there is nothing to watch, and so no way to recover.
      readdirSync(call.options.folder);
      await serveSite(call.options, call.port);
    } else if (!report(await buildSite(call.options), call.options.out)) {
      process.exitCode = 1;
    }
  } catch (error) {
    // The system's refusals, such as a full disk or a port in use, are no bugs of ours.
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    fail(1, error);
  }
}

// In the package, this bundle is also the script of the thread in sandbox.ts.
if (isMainThread) await main();
