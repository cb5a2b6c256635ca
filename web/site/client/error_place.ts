import type { FragScope } from '../../element/element.ts';

/** For a sentence. It names the file unless that is the shader's own. */
export function placeOfError(
  figure: FragScope,
  { file, line }: { file?: string; line: number },
): string {
  return !file || file === figure.bundle?.main ? `line ${line}` : `line ${line} of ${file}`;
}
