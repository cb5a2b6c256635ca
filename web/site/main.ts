#!/usr/bin/env node
// The command line of `fragscope-site`.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { buildSite, report } from './build.ts';
import { serveSite } from './serve.ts';

const USAGE = `usage: fragscope-site build DIR [--out DIR]
       fragscope-site serve DIR [--out DIR] [--port N]

Turns a folder of Markdown and shaders into a site of essays with live figures.

  --out DIR   where the site goes (default: _site in the folder)
  --port N    the port on 127.0.0.1 (default: 8000, or any free one if that is taken)`;

/** Throws if the call is wrong. Undefined asks for help. */
function parseCall() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      out: { type: 'string' },
      port: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return undefined;
  const [verb, folder, ...rest] = positionals;
  if (verb !== 'build' && verb !== 'serve') throw new Error("the command is 'build' or 'serve'");
  if (!folder || rest.length > 0) throw new Error(`'${verb}' takes one folder`);
  const port = values.port === undefined ? undefined : Number(values.port);
  if (port !== undefined && verb === 'build') throw new Error("--port is for 'serve'");
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 65536)) {
    throw new Error(`--port takes a number up to 65535, not '${values.port}'`);
  }
  return { verb, port, options: { folder, out: values.out ?? join(folder, '_site') } };
}

function fail(status: number, error: unknown, ...more: string[]): never {
  console.error([`fragscope-site: ${(error as Error).message}`, ...more].join('\n\n'));
  process.exit(status);
}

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
