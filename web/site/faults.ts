/** A line of an author's file. Lines count from 1. */
export interface Place {
  file: string;
  line: number;
}

/** Something wrong in the author's input, worded as the command line prints it. */
export class Fault extends Error {
  constructor(place: Place | string, message: string) {
    const where = typeof place === 'string' ? place : `${place.file}:${place.line}`;
    super(`${where}: error: ${message}`);
  }
}

/** Gathers faults, so that one build reports them all. */
export class Faults {
  readonly errors = new Set<string>();
  readonly warnings = new Set<string>();

  add(fault: Fault): void {
    this.errors.add(fault.message);
  }

  /** The result of `work`, or undefined if it met a Fault. */
  async attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.add(error);
      return undefined;
    }
  }
}

/** Throws at the first setting whose key is not among `known`. */
export function requireKnown(
  settings: { key: string; line: number }[],
  known: string[],
  file: string,
): void {
  const stray = settings.find(({ key }) => !known.includes(key));
  if (stray)
    throw new Fault({ file, line: stray.line }, `no setting '${stray.key}'${choices(known)}`);
}

/** The tail of a message about a name that is not among `names`. */
export function choices(names: Iterable<string>): string {
  const all = [...new Set(names)];
  return all.length > 0 ? `; choose from ${all.join(', ')}` : '';
}
