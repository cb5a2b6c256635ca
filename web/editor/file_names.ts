// A file that is dropped or chosen comes without its folders.

import { listed } from '../store/address.ts';
import { Refusal } from '../store/work.ts';

/** Which of a shader's names the file stands for. Throws a Refusal if that cannot be told. */
export function nameAmong(names: string[], fileName: string): string | undefined {
  const fitting = [...new Set(names)].filter((name) => `/${name}`.endsWith(`/${fileName}`));
  if (fitting.length <= 1) return fitting[0];
  throw new Refusal(
    `\`${fileName}\` could be any of ${listed(fitting)}. Paste its text into the one that you mean.`,
  );
}
