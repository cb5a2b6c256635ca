// Added to pages by `fragscope-site serve`: reloads after a build, or shows why it failed.

const { version } = document.currentScript?.dataset ?? {};
const notice = document.createElement('pre');
notice.className = 'build-errors';
notice.role = 'alert';

let events: EventSource | undefined;

// A browser opens only six connections to a server, so hidden tabs give theirs up.
function connect(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource('/assets/reload-events');
  events.onmessage = (event: MessageEvent<string>) => {
    const build = JSON.parse(event.data) as { version: string; errors: string[] };
    notice.textContent = build.errors.join('\n');
    if (build.errors.length > 0) document.body.append(notice);
    else if (build.version === version) notice.remove();
    else location.reload();
  };
}

document.addEventListener('visibilitychange', connect);
connect();

export {};
