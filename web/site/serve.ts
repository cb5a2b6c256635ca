// Serves the site on loopback, and rebuilds and reloads it when one of its sources is saved.

import { lookup } from 'mrmime';
import { once } from 'node:events';
import { existsSync, type FSWatcher, watch } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';

import { type BuildOptions, buildSite, report } from './build.ts';
import { digest } from './output.ts';
import { isPageName } from './page.ts';

const DEFAULT_PORT = 8000;
/** An editor's save is often several changes in a row. */
const SETTLE_MS = 60;
const EVENTS = 'assets/reload-events';

class Preview {
  private readonly options: BuildOptions;
  /** The last site that built. */
  private files = new Map<string, Buffer>();
  private version = '';
  private runtime = '';
  private errors: string[] = [];
  private borrowed: string[] = [];
  private watchers: FSWatcher[] = [];
  private readonly listeners = new Set<ServerResponse>();
  private building = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(options: BuildOptions) {
    this.options = options;
  }

  /** Queued, so that two builds never write at once. */
  rebuild(): Promise<void> {
    this.building = this.building.then(() => this.build()).catch(console.error);
    return this.building;
  }

  private async build(): Promise<void> {
    const site = await buildSite(this.options);
    this.watch(site.sources);
    this.errors = [...site.faults.errors];
    if (report(site, this.options.out, this.borrowed)) {
      this.borrowed = site.borrowed;
      this.files = site.output.files;
      this.runtime = site.runtime.folder;
      this.version = digest(...this.files.values());
    }
    for (const listener of this.listeners) this.tell(listener);
  }

  /** Watches folders, since many editors save by replacing the file. */
  private watch(sources: Set<string>): void {
    const pages = resolve(this.options.folder);
    const folders = new Set([pages, ...[...sources].map(dirname)]);
    const previous = this.watchers;
    this.watchers = [...folders].filter(existsSync).map((folder) =>
      watch(folder, (_event, name) => {
        const isPage = folder === pages && isPageName(name ?? '');
        // After a failure any file may be the cure, such as an include that was missing.
        if (!isPage && !sources.has(join(folder, name ?? '')) && this.errors.length === 0) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => void this.rebuild(), SETTLE_MS);
      }),
    );
    for (const watcher of previous) watcher.close();
  }

  private tell(listener: ServerResponse): void {
    listener.write(`data: ${JSON.stringify({ version: this.version, errors: this.errors })}\n\n`);
  }

  private withReload(page: string): string {
    const script = `<script src="/${this.runtime}assets/reload.js" data-version="${this.version}" defer></script>`;
    return page.replace('</head>', `${script}</head>`);
  }

  respond(request: IncomingMessage, response: ServerResponse): void {
    const [address = '/'] = request.url?.split('?') ?? [];
    const path = unescape(address).slice(1);
    const name = path === '' || path.endsWith('/') ? `${path}index.html` : path;
    const content = this.files.get(name);
    const send = (status: number, type: string | undefined, body: string | Buffer) =>
      response
        .writeHead(status, { 'content-type': type ?? 'text/plain', 'cache-control': 'no-cache' })
        .end(body);

    if (path === EVENTS) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      this.listeners.add(response.on('close', () => this.listeners.delete(response)));
      this.tell(response);
    } else if (content) {
      // A tool such as the playground holds the reader's work, so only essays reload.
      const isEssay = name.endsWith('.html') && content.includes('assets/site.js');
      send(200, lookup(name), isEssay ? this.withReload(content.toString()) : content);
    } else if (this.files.has(`${path}/index.html`)) {
      response.writeHead(302, { location: `${address}/` }).end();
    } else if (this.files.size === 0) {
      response.setHeader('refresh', '1');
      send(500, 'text/plain; charset=utf-8', this.errors.join('\n'));
    } else {
      send(404, undefined, 'Not found');
    }
  }
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, '127.0.0.1'), 'listening');
  } catch (error) {
    if (port !== undefined || (error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    await listen(server, 0);
  }
}

export async function serveSite(options: BuildOptions, port?: number): Promise<void> {
  const preview = new Preview(options);
  await preview.rebuild();
  const server = createServer((request, response) => preview.respond(request, response));
  await listen(server, port);
  console.log(`Serving http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}
