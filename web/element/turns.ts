// When a page opens, the figure that the reader meets first has the line and the processor to
// itself until it has values.

/** The others go on after this long, even if that figure still waits for something. */
const HEAD_START_MS = 1000;

type Figure = HTMLElement & { ready: Promise<void> };

const waiting = new Set<Figure>();
let lead: { figure: Figure; done: Promise<unknown> } | undefined;

function chooseLead(asker: Figure) {
  const isAhead = (figure: Figure) => figure.getBoundingClientRect().bottom > 0;
  const figure = [...waiting].find(isAhead) ?? asker;
  const done = new Promise((resolve) => {
    figure.addEventListener('probe', resolve, { once: true });
    void figure.ready.then(resolve);
    setTimeout(resolve, HEAD_START_MS);
  });
  return { figure, done };
}

/** Resolves as `core` does, once it is the turn of `figure` too. */
export async function inTurn<Core>(figure: Figure, core: Promise<Core>): Promise<Core> {
  waiting.add(figure);
  try {
    await core;
    lead ??= chooseLead(figure);
    if (lead.figure !== figure) await lead.done;
    return core;
  } finally {
    waiting.delete(figure);
  }
}
