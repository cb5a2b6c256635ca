// What a draft, a share link and a downloaded file all hold.

/** A figure's `state`. */
export type State = Record<string, string>;

export interface Work {
  title: string;
  /** The name, in `files`, of the shader or the graph. */
  main: string;
  files: Record<string, string>;
  /** Image files, as they were saved. */
  images: Record<string, Blob>;
  state: State;
}

/** A Work as JSON, with some text standing for each image. */
export type PlainWork = Omit<Work, 'images'> & { images: Record<string, string> };

/** Something that the reader can be told as it stands. */
export class Refusal extends Error {}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTextRecord(value: unknown): value is Record<string, string> {
  return isRecord(value) && Object.values(value).every((each) => typeof each === 'string');
}

/** Null unless `value` has the right shape. Members that a later version added are dropped. */
export function plainWorkOf(value: unknown): PlainWork | null {
  if (!isRecord(value)) return null;
  const { title = '', main, files, images = {}, state = {} } = value;
  const good =
    typeof title === 'string' &&
    typeof main === 'string' &&
    isTextRecord(files) &&
    isTextRecord(images) &&
    isTextRecord(state) &&
    Object.hasOwn(files, main);
  return good ? { title, main, files, images, state } : null;
}

export function sameTexts(a: Record<string, string>, b: Record<string, string>): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => a[name] === b[name]);
}

export function mapValues<From, To>(
  record: Record<string, From>,
  convert: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([k, value]) => [k, convert(value, k)]));
}
