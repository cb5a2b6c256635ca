import { iconOf } from '../element/dom.ts';

const PATHS = {
  undo: 'M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9',
  search: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.5 10.5l3 3',
  fill: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  shrink: 'M6 2.5V6H2.5M13.5 6H10V2.5M10 13.5V10h3.5M2.5 10H6v3.5',
  mesh: 'M8 1.8 13.5 5v6L8 14.2 2.5 11V5zM2.5 5 8 8.2l5.5-3.2M8 8.2v6',
  keyboard: 'M1.5 4h13v8h-13zM4.3 6.7h.1M8 6.7h.1M11.6 6.7h.1M5.5 9.4h5',
};

export function editorIcon(name: keyof typeof PATHS): SVGElement {
  return iconOf(PATHS[name]);
}
