// Sliders, pickers and switches for the uniforms.

import type { ControlForm, ControlView, View } from '../api/protocol.ts';
import { make, setText, whenChanged } from './dom.ts';
import type { Driver, Pane } from './pane.ts';
import { numberOf } from './reading.ts';
import { makeSlider } from './slider.ts';

type Shown = Omit<ControlView, 'form'>;

/** The inputs of one control, and how they show its value. */
interface Fields {
  nodes: Node[];
  show(shown: Shown): void;
}

/** Changes some components of the uniform, from `first`. */
type Change = (first: number, ...values: number[]) => void;

const KEY_SIGNS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓' };

function keyHint({ keys, kind }: ControlForm): Node[] {
  const signs = keys.map((key) =>
    key.replace('Shift+', '⇧').replace(/\w+$/, (name) => KEY_SIGNS[name] ?? name),
  );
  const shown = kind === 'choice' && signs.length > 2 ? [`${signs[0]}–${signs.at(-1)}`] : signs;
  return shown.map((sign) => make('kbd', { 'aria-hidden': 'true' }, sign));
}

function numberField(form: ControlForm, index: number, label: string, change: Change): Fields {
  const slider = form.kind !== 'number';
  const input = slider
    ? makeSlider({
        min: form.low,
        max: form.high,
        step: +form.step.toPrecision(9),
      })
    : make('input', { type: 'number', step: form.whole ? 1 : 'any' });
  input.ariaLabel = label;
  input.addEventListener('input', () => input.value !== '' && change(index, input.valueAsNumber));
  const readout = make('span', { class: 'readout' });
  readout.style.minWidth = `${form.characters}ch`;
  return {
    nodes: [make('span', { class: 'field' }, ...(slider ? [input, readout] : [input]))],
    show({ values, texts }) {
      const value = numberOf(values[index] ?? 0);
      if (slider || !input.matches(':focus')) input.value = `${+value.toPrecision(7)}`;
      const share = Math.max(0, Math.min(1, (value - form.low) / (form.high - form.low)));
      input.style.setProperty('--share', `${share}`);
      setText(readout, texts[index] ?? '');
    },
  };
}

function switchField(_: ControlForm, index: number, label: string, change: Change): Fields {
  const input = make('input', { type: 'checkbox', role: 'switch', 'aria-label': label });
  input.addEventListener('input', () => change(index, +input.checked));
  return { nodes: [input], show: ({ values }) => (input.checked = values[index] !== 0) };
}

function together(fields: Fields[]): Fields {
  return {
    nodes: fields.flatMap(({ nodes }) => nodes),
    show: (control) => fields.forEach((field) => field.show(control)),
  };
}

function colorFields(form: ControlForm, change: Change): Fields {
  const input = make('input', { type: 'color', 'aria-label': form.label });
  input.addEventListener('input', () =>
    change(0, ...[1, 3, 5].map((at) => parseInt(input.value.slice(at, at + 2), 16) / 255)),
  );
  const picker: Fields = {
    nodes: [input],
    show({ values }) {
      const bytes = values
        .slice(0, 3)
        .map(numberOf)
        .map((value) => Math.round(255 * Math.max(0, Math.min(1, value))));
      input.value = `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
    },
  };
  return form.count < 4
    ? picker
    : together([picker, numberField(form, 3, `${form.label} opacity`, change)]);
}

function rowOf(form: ControlForm, change: Change): Fields {
  if (form.kind === 'color') return colorFields(form, change);
  if (form.kind === 'choice') {
    const options = form.choices.map((choice) => make('option', {}, choice));
    const select = make('select', { 'aria-label': form.label }, ...options);
    select.addEventListener('input', () => change(0, select.selectedIndex));
    return {
      nodes: [select],
      show: ({ values }) => (select.selectedIndex = numberOf(values[0] ?? 0)),
    };
  }
  const names = form.count > 1 ? [...'xyzw'].slice(0, form.count).map((axis) => `.${axis}`) : [''];
  const field = form.kind === 'switch' ? switchField : numberField;
  return together(names.map((name, index) => field(form, index, form.label + name, change)));
}

/** A matrix or an array has a row for each column or element, and opens on request. */
function tableOf(form: ControlForm, change: Change): Fields {
  const rows = form.rows.map((name, row) => {
    const first = row * form.count;
    const fields = rowOf({ ...form, label: form.label + name }, (index, ...values) =>
      change(first + index, ...values),
    );
    const cut = <Item>(items: Item[]) => items.slice(first, first + form.count);
    return {
      nodes: [make('code', {}, name), make('span', { class: 'fields' }, ...fields.nodes)],
      show: ({ values, texts }: Shown) => fields.show({ values: cut(values), texts: cut(texts) }),
    };
  });
  return together(rows);
}

export class ControlsPane implements Pane {
  readonly element = make('div', { part: 'controls', hidden: '' });
  readonly #driver: Driver;
  #controls: ControlView[] = [];
  #fields: Fields[] = [];

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  render({ controls }: View): void {
    if (!controls) return;
    this.#controls = controls.filter(({ form }) => form.kind !== 'handle');
    this.#list(this.#controls.map(({ form }) => form));
    this.#controls.forEach((control, index) => this.#fields[index]?.show(control));
  }

  readonly #list = whenChanged((forms: ControlForm[]) => {
    this.#fields = [];
    const items = forms.map((form, index) => {
      const tabled = form.rows[0] !== '';
      const fields = (tabled ? tableOf : rowOf)(form, (first, ...changed) => {
        const values =
          this.#controls[index]?.values
            .map(numberOf)
            .toSpliced(first, changed.length, ...changed) ?? [];
        if (values.every(Number.isFinite))
          this.#driver.act('setUniform', { name: form.uniform, values });
      });
      this.#fields.push(fields);
      if (form.held) {
        const title = `Stop setting ${form.uniform}`;
        fields.nodes.push(make('button', { 'data-input': form.uniform, title }, 'Unset'));
      }
      const name = make(form.label === form.uniform ? 'code' : 'span', {}, form.label);
      return make(
        tabled ? 'details' : 'label',
        {
          part: 'control',
          class: form.kind,
          'data-uniform': form.uniform,
          title: form.description,
        },
        make(tabled ? 'summary' : 'span', { class: 'caption' }, name, ...keyHint(form)),
        make('span', { class: tabled ? 'table' : 'fields' }, ...fields.nodes),
      );
    });
    this.element.replaceChildren(...items);
    this.element.hidden = items.length === 0;
  });
}
