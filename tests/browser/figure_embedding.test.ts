// The element on other people's pages, and under strain.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { FigureOnPage, useFigures } from './figure_page.ts';
import { eventually, frames } from './harness.ts';

/** What `spy` records. */
declare const seen: {
  contexts: WebGL2RenderingContext[];
  frames: number;
  memory: WebAssembly.Memory;
};

function spy(): void {
  const record = { contexts: [] as unknown[], frames: 0, memory: undefined as unknown };
  Object.assign(globalThis, { seen: record });
  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply(original, canvas, args) {
      const context: unknown = Reflect.apply(original, canvas, args);
      if (args[0] === 'webgl2') record.contexts.push(context);
      return context;
    },
  });
  const { requestAnimationFrame } = globalThis;
  globalThis.requestAnimationFrame = (callback) => (
    record.frames++,
    requestAnimationFrame(callback)
  );
  WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
    async apply(original, self, args) {
      const instance: WebAssembly.Instance = await Reflect.apply(original, self, args);
      record.memory = Object.values(instance.exports).find(
        (each) => each instanceof WebAssembly.Memory,
      );
      return instance;
    },
  });
}

const loop = (count: string) => `void mainImage(out vec4 color, vec2 p) {
  vec2 pixel = floor(p);
  float sum = 0.0;
  for (int i = 0; ${count}; i++) sum += sin(sum + p.x) * cos(p.y + float(i));
  color = vec4(0.0, 1.0, fract(sum), 1.0);
}`;
const { server, show } = await useFigures({
  'heavy.frag': loop('i < 50000'),
  'endless.frag': loop('p.x > 0.0'),
});
const DISC = '<frag-scope src="disc.frag"></frag-scope>';
const drawsTheDisc = (figure: FigureOnPage) =>
  eventually(() => figure.color(0.5, 0.5), [0, 102, 255]);

test('it needs nothing of a content security policy but wasm-unsafe-eval', async (t) => {
  server.headers['content-security-policy'] =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
  t.after(() => (server.headers = {}));
  const figure = await show(t, DISC, {
    before: () =>
      addEventListener(
        'securitypolicyviolation',
        (event) => (document.title = event.violatedDirective),
      ),
  });
  await drawsTheDisc(figure);
  await figure.line(13).click();
  await figure.part('legend').first().waitFor();
  assert.ok((await figure.box('code')).left >= (await figure.box('stage')).right - 1);
  assert.equal(await figure.page.title(), 'Test');
});

test('forty figures share one context, and idle or unseen ones cost no frames', async (t) => {
  const small = (index: number) =>
    `<frag-scope src="disc.frag" layout="picture" controls="none" uniforms="tint=${index / 255},0,1" style="width: 100px; float: left"></frag-scope>`;
  const first = await show(
    t,
    `${[...Array(40).keys()].map(small).join('')}<style>::part(bar) { display: none }</style><div style="height: 3000px"></div><frag-scope src="clock.frag"></frag-scope>`,
    { before: spy },
  );
  const { page } = first;
  await eventually(
    () =>
      page
        .locator('[part="picture"]')
        .evaluateAll((all: HTMLCanvasElement[]) =>
          all
            .slice(0, 40)
            .map(
              (canvas) =>
                canvas.getContext('2d')?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
                  .data[0],
            ),
        ),
    [...Array(40).keys()],
  );
  assert.equal(await page.evaluate(() => seen.contexts.length), 1);
  assert.ok(await page.evaluate(() => (seen.contexts[0]?.canvas.width ?? Infinity) <= 100));
  await eventually(async () => {
    const before = await page.evaluate(() => seen.frames);
    await page.waitForTimeout(700);
    return (await page.evaluate(() => seen.frames)) - before;
  }, 0);

  const clock = new FigureOnPage(page, 40);
  assert.equal(await clock.run(({ time }) => time), 0);
  await clock.host.scrollIntoViewIfNeeded();
  await eventually(() => clock.run(({ time }) => time > 0), true);
});

test('figures are moved, removed and added without loss or leaks', async (t) => {
  const figure = await show(t, `${DISC}<p></p>`, { before: spy });
  const kept = await figure.run(async (element) => {
    element.setUniform('radius', 0.2);
    element.chooseLine(13);
    document.querySelector('p')?.append(element);
    const moved = element.line;
    element.remove();
    await new Promise((resolve) => setTimeout(resolve));
    document.body.append(element);
    await element.ready;
    return [moved, element.line, element.read('radius')?.text];
  });
  assert.deepEqual(kept, [13, 13, '0.200']);

  const churn = () =>
    figure.run(async ({ source }) => {
      const made: WeakRef<Element>[] = [];
      for (let count = 0; count < 12; count++) {
        const element = document.createElement('frag-scope');
        // Kept, twelve of these would make the memory grow.
        element.source = `${source}/*${' '.repeat(400_000)}*/`;
        element.hidden = true;
        document.body.append(element);
        await element.ready;
        element.remove();
        made.push(new WeakRef(element));
      }
      Object.assign(globalThis, { made });
      return seen.memory.buffer.byteLength;
    });
  assert.equal(await churn(), await churn());
  await eventually(async () => {
    await figure.page.requestGC();
    return figure.page.evaluate('made.filter((each) => each.deref()).length');
  }, 0);
});

// Most GPUs have this extension and SwiftShader has not, so it is played as its specification says.
function linkInBackground() {
  const [NAME, COMPLETION_STATUS] = ['KHR_parallel_shader_compile', 0x91b1];
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, getSupportedExtensions, getProgramParameter } = gl;
  const polls = new Map<WebGLProgram, number>();
  let enabled = false;
  Object.assign(globalThis, { polls });
  Object.assign(gl, {
    getSupportedExtensions() {
      return [...(getSupportedExtensions.call(this) ?? []), NAME];
    },
    getExtension(name: string) {
      enabled ||= name === NAME;
      return name === NAME ? {} : Reflect.apply(getExtension, this, [name]);
    },
    getProgramParameter(program: WebGLProgram, name: number) {
      if (name !== COMPLETION_STATUS) return getProgramParameter.call(this, program, name);
      polls.set(program, (polls.get(program) ?? 0) + 1);
      return enabled ? Number(polls.get(program)) > 3 : null;
    },
  });
}

test('it draws, and asks the GPU, where programs link in the background', async (t) => {
  const figure = await show(t, DISC, { before: linkInBackground });
  await drawsTheDisc(figure);
  await figure.rouse();
  await figure.button("GPU's values").waitFor();
  assert.ok(await figure.page.evaluate('polls.size > 0'));
});

test('after a lost context everything returns, edits included', async (t) => {
  const figure = await show(t, DISC, { before: spy });
  await figure.run((element) => {
    element.source = element.source.replace('vec3(1.0, 0.8, 0.2)', 'vec3(1.0)');
    Object.assign(globalThis, { loser: seen.contexts[0]?.getExtension('WEBGL_lose_context') });
  });
  await figure.page.evaluate('loser.loseContext()');
  await figure.control('tint').fill('#ff0000');
  await eventually(() => figure.color(0.5, 0.5), [255, 0, 0]);

  await figure.page.evaluate(
    `new Promise((resolve) => { seen.contexts[0].canvas.addEventListener('webglcontextrestored', resolve); loser.restoreContext(); })`,
  );
  await figure.page.evaluate(`{ const gl = seen.contexts[0]; globalThis.draws = 0;
    gl.drawArrays = (...args) => (draws++, WebGL2RenderingContext.prototype.drawArrays.apply(gl, args)); }`);
  await figure.control('tint').fill('#00ff00');
  await eventually(
    async () => [await figure.color(0.5, 0.5), await figure.color(0.02, 0.5)],
    [
      [0, 255, 0],
      [255, 255, 255],
    ],
  );
  assert.ok(await figure.page.evaluate('draws > 0'));
  assert.equal(await figure.host.locator('[part="notice"]:visible').count(), 0);
});

test('without WebGL2 the CPU draws, and reduced motion starts paused', async (t) => {
  const figure = await show(t, `${DISC}<frag-scope src="clock.frag"></frag-scope>`, {
    reducedMotion: 'reduce',
    before: () => {
      HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
        apply: (original, canvas, args) =>
          args[0] === '2d' ? Reflect.apply(original, canvas, args) : null,
      });
    },
  });
  await figure.run((element) => element.setUniform('center', [0, 0.6]));
  await eventually(
    async () => [await figure.color(0.5, 0.8), await figure.color(0.5, 0.2)],
    [
      [0, 102, 255],
      [255, 204, 51],
    ],
  );
  await figure.line(13).click();
  await figure.part('legend').first().waitFor();

  const clock = new FigureOnPage(figure.page, 1);
  await clock.host.scrollIntoViewIfNeeded();
  await frames(figure.page, 4);
  assert.equal(await clock.run(({ time }) => time), 0);
  await clock.button('Play').click();
  await eventually(() => clock.run(({ time }) => time > 0), true);
});

test('a heavy shader drops resolution and says so, and its slow probe greys the old values', async (t) => {
  const figure = await show(t, '<frag-scope src="heavy.frag"></frag-scope>');
  const isStale = () =>
    figure.part('code').evaluate((code) => !!code.querySelector('.stale .cell'));
  await eventually(
    async () =>
      /drawn at 1\/\d+ resolution/.test(await figure.host.locator('.notices').innerText()),
    true,
  );
  assert.ok(
    (await figure.run(({ frameSize }) => frameSize.width)) <= (await figure.box()).width / 2 + 1,
  );
  await eventually(isStale, false);

  const shownMeanwhile = await figure.run((element) => {
    const before = element.read('pixel')?.text;
    element.pointAt(0.9, 0.9);
    element.pointAt(0, 0);
    return [
      element.shadowRoot?.querySelector('[part="code"][aria-busy] .stale .cell') !== null,
      element.read('pixel')?.text === before,
    ];
  });
  assert.deepEqual(shownMeanwhile, [true, true]);
  await eventually(async () => [await figure.numbers(2), await isStale()], [[0, 0], false]);
});

test('an endless loop is stopped and reported', async (t) => {
  const figure = await show(t, '<frag-scope src="endless.frag" size="8 8"></frag-scope>');
  await eventually(async () => {
    const said = await figure.host.locator('.notices').innerText();
    return [/loop may be endless/.test(said), /stopped after 20 million operations/.test(said)];
  }, [true, true]);
});
