// A `comparison` block: a table of what each way of drawing a picture costs, and of how far it
// lies from a supersampled reference.

import type { Picture } from '../element/bundle.ts';
import { type OpenShader, openShader } from '../node/shader.ts';
import { Fault, type Place, requireKnown } from './faults.ts';
import { openDrawable, sourcesDigest } from './figure.ts';
import { attributes, type Html, markup } from './html.ts';
import { findFile } from './links.ts';
import { type Block, settingOf } from './page.ts';
import type { Site } from './site.ts';

const KEYS = ['src', 'size', 'reference', 'samples', 'row', 'column'];
/** Of the supersampled picture's longer side, in pixels. */
const LARGEST = 4096;

interface Column {
  label: string;
  /** Left, bottom, width and height, in pixels. */
  area: number[];
}

/** The mean difference of a channel within `area`. `fine` is a whole number of times larger. */
function meanError(drawn: Picture, fine: Picture, area: number[]): number {
  const [left = 0, bottom = 0, width = 0, height = 0] = area;
  const samples = fine.width / drawn.width;
  const top = drawn.height - bottom - height;
  const mean = (x: number, y: number, channel: number) => {
    let sum = 0;
    for (let row = y * samples; row < (y + 1) * samples; row++) {
      for (let column = x * samples; column < (x + 1) * samples; column++) {
        sum += fine.rgba[4 * (row * fine.width + column) + channel] ?? 0;
      }
    }
    return sum / samples ** 2;
  };
  let total = 0;
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      for (const channel of [0, 1, 2]) {
        const value = drawn.rgba[4 * (y * drawn.width + x) + channel] ?? 0;
        total += Math.abs(value - mean(x, y, channel));
      }
    }
  }
  return total / (3 * width * height);
}

/** Each setting named `key`, split at its bars. */
function listed(block: Block, key: string): { cells: string[]; place: Place }[] {
  return block.settings
    .filter((setting) => setting.key === key)
    .map(({ value, line }) => ({
      cells: value.split('|').map((cell) => cell.trim()),
      place: { ...block.place, line },
    }));
}

function columnsOf(block: Block, { width, height }: OpenShader['frameSize']): Column[] {
  const columns = listed(block, 'column').map(({ cells: [label = '', text = ''], place }) => {
    const area = /^(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
    const [x = 0, y = 0, across = 0, up = 0] = area;
    if (across * up > 0 && x + across <= width && y + up <= height) return { label, area };
    throw new Fault(place, `a column is 'LABEL | X Y WIDTH HEIGHT', within ${width} by ${height}`);
  });
  return columns.length > 0 ? columns : [{ label: 'Error', area: [0, 0, width, height] }];
}

function samplesOf(block: Block, { width, height }: OpenShader['frameSize']): number {
  const { value, place } = settingOf(block, 'samples') ?? { value: '8', place: block.place };
  const most = Math.floor(LARGEST / Math.max(width, height));
  if (/^[1-9]\d*$/.test(value) && Number(value) <= most) return Number(value);
  throw new Fault(place, `at this size, 'samples' takes a whole number from 1 to ${most}`);
}

async function measure(site: Site, block: Block, opened: OpenShader[]) {
  const required = (key: string) => {
    const setting = settingOf(block, key);
    if (setting) return setting;
    throw new Fault(block.place, `this comparison needs '${key}'`);
  };
  const source = required('src');
  const file = findFile(site, source.value, source.place);
  const size = settingOf(block, 'size');
  const open = async (uniforms: string, place: Place) => {
    const attributes = { uniforms, ...(size && { size: size.value }) };
    const { shader } = await openDrawable(site, source, () => openShader(file, { attributes }));
    opened.push(shader);
    const [problem] = shader.problems;
    if (!problem) return shader;
    throw new Fault(problem.name === 'size' && size ? size.place : place, problem.message);
  };

  const reference = await open(required('reference').value, required('reference').place);
  const { width, height } = reference.frameSize;
  const columns = columnsOf(block, reference.frameSize);
  const samples = samplesOf(block, reference.frameSize);
  required('row');
  const rows: { label: string; shader: OpenShader; operations: number }[] = [];
  for (const { cells, place } of listed(block, 'row')) {
    const [label = '', uniforms = '', counted = ''] = cells;
    const shader = await open(uniforms, place);
    const operations = shader.operations(counted);
    if (operations === 0) throw new Fault(place, `the middle pixel never calls '${counted}'`);
    rows.push({ label, shader, operations });
  }

  const settings = block.settings.map(({ key, value }) => [key, value]);
  const path = `assets/comparisons/${sourcesDigest(site, file, reference, settings)}.json`;
  const cached = await site.output.addCached(path, () => {
    const fine = reference.render(width * samples, height * samples);
    const errors = rows.map(({ shader }) => {
      const drawn = shader.render(width, height);
      return columns.map(({ area }) => meanError(drawn, fine, area));
    });
    return Buffer.from(JSON.stringify(errors));
  });
  return { columns, rows, errors: JSON.parse(cached.toString()) as number[][] };
}

export async function comparisonMarkup(site: Site, block: Block, caption: Html): Promise<Html> {
  requireKnown(block.settings, KEYS, block.place.file);
  const opened: OpenShader[] = [];
  const { columns, rows, errors } = await measure(site, block, opened).finally(() => {
    for (const shader of opened) shader.close();
  });

  const numbers = rows.map(({ operations }, at) => [operations, ...(errors[at] ?? [])]);
  const cell = (value: number, column: number) => {
    const most = Math.max(...numbers.map((row) => row[column] ?? 0));
    const share = most > 0 ? value / most : 0;
    // An error that is not zero never reads as zero.
    const text = value > 0 && value < 0.05 ? value.toPrecision(1) : value.toFixed(column && 1);
    return markup`<td style="--share:${share.toFixed(3)}">${text}</td>`;
  };
  const labels = ['Operations', ...columns.map(({ label }) => label)];
  return markup`<figure class="comparison"${attributes({ id: block.name || undefined })}><div class="table" tabindex="0"><table>
<thead><tr><td></td>${labels.map((label) => markup`<th scope="col">${label}</th>`)}</tr></thead>
<tbody>${rows.map(({ label }, at) => markup`<tr><th scope="row">${label}</th>${numbers[at]?.map(cell)}</tr>\n`)}</tbody></table></div>
${caption.text !== '' && markup`<figcaption>${caption}</figcaption>`}</figure>\n`;
}
