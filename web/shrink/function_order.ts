// An order for a module's functions that compresses well. gzip finds repeats only within 32 KB, so
// each function is followed by the one that has most in common with the last few.

const CODE_SECTION = 10;
/** Functions are compared by the runs of this many bytes that they share. */
const RUN_BYTES = 5;
/** So many functions count as recent, and the later ones count again, since near repeats are cheaper. */
const WINDOWS = [200, 60, 15, 4, 1];
/** A run that more functions have says nothing about any of them. */
const MOST_SHARERS = 600;
/** At 1, a large function would have no better chance than a small one. */
const SIZE_POWER = 0.8;

/** The bytes of each function that the module defines. */
function bodiesOf(binary: Buffer): string[] {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7)
      value |= ((byte = binary.readUInt8(at++)) & 127) << shift;
    return value;
  };
  const sized = () => {
    const size = number();
    return binary.toString('latin1', at, (at += size));
  };
  while (number() !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

interface Body {
  index: number;
  weight: number;
  runs: Run[];
  likeness: number;
}

interface Run {
  sharers: Body[];
  /** In each of the windows. */
  uses: number[];
}

function bySimilarity(texts: string[]): number[] {
  const runs = new Map<string, Run>();
  const bodies = texts.map((text, index) => {
    const body: Body = { index, weight: (text.length + 10) ** -SIZE_POWER, runs: [], likeness: 0 };
    for (let at = 0; at + RUN_BYTES <= text.length; at++) {
      const bytes = text.slice(at, at + RUN_BYTES);
      const run = runs.get(bytes) ?? { sharers: [], uses: [] };
      runs.set(bytes, run);
      if (run.sharers.at(-1) === body) continue;
      body.runs.push(run);
      run.sharers.push(body);
    }
    return body;
  });
  const count = (body: Body | undefined, window: number, change: number) => {
    for (const run of body?.runs ?? []) {
      const before = run.uses[window] ?? 0;
      run.uses[window] = before + change;
      if ((before > 0 && before + change > 0) || run.sharers.length > MOST_SHARERS) continue;
      const worth = change / Math.sqrt(run.sharers.length);
      for (const sharer of run.sharers) sharer.likeness += worth * sharer.weight;
    }
  };
  const order: Body[] = [];
  while (bodies.length > 0) {
    const next = bodies.reduce((best, each) => (each.likeness > best.likeness ? each : best));
    bodies.splice(bodies.indexOf(next), 1);
    WINDOWS.forEach((length, window) => {
      count(order.at(-length), window, -1);
      count(next, window, 1);
    });
    order.push(next);
  }
  return order.map(({ index }) => index);
}

/** `listing` is `binary` as text, where functions come last and are known by name. */
export function withFunctionsInOrder(listing: string, binary: Buffer): string {
  const [head = '', ...functions] = listing
    .replace(/(\n ;;.*)*\n\)\s*$/, '')
    .split(/(?=\n \(func )/);
  const order = bySimilarity(bodiesOf(binary));
  return `${head}${order.map((index) => functions[index]).join('')}\n)\n`;
}
