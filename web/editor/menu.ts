import { make } from '../element/dom.ts';

export type Choice = readonly [value: string, label: string];

export function menu(
  label: string,
  choices: Choice[],
  value: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const options = choices.map(([each, text]) => make('option', { value: each }, text));
  const select = make('select', { 'aria-label': label, title: label }, ...options);
  select.value = value;
  select.addEventListener('change', () => choose(select.value));
  return select;
}
