// What a figure shows beside a line belongs to that line and to that call.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useFigures } from './figure_page.ts';
import { eventually, PHONE } from './harness.ts';

const { show } = await useFigures({
  'calls.frag': `#version 300 es
precision highp float;
struct Hit { float t; vec3 point; vec3 color; };
out vec4 result;
float f(float x) {
  return sqrt(x);
}
void main() {
  float good = f(4.0);
  float bad = f(-1.0);
  Hit hit = Hit(good, vec3(5.0), vec3(0.0));
  hit.color = vec3(0.2, 0.4, 0.6);
  result.rgb = hit.color;
}`,
});

test('a line shows the part that it writes, and a struct names its fields', async (t) => {
  const figure = await show(t, '<frag-scope src="calls.frag" line="12"></frag-scope>', PHONE);
  await eventually(() => figure.numbers(12), [0.2, 0.4, 0.6]);
  await eventually(() => figure.color(0.5, 0.5), [51, 102, 153]);
  assert.match(await figure.part('banner').innerText(), /Line 12: hit\.color/);
  assert.deepEqual(
    await figure.run((element) => [
      element.read('hit', 12)?.value.length,
      element.read('hit.color', 12)?.color,
    ]),
    [7, 'rgb(51 102 153 / 1.000)'],
  );

  assert.match(await figure.text(11), /^t:\s+2\.000, point:(\s+5\.000){3}, color:(\s+0\.000){3}$/);
  const cutOff = await figure
    .line(11)
    .locator('[part="value"]')
    .evaluate((value) => value.scrollWidth > value.clientWidth);
  assert.equal(cutOff, false);
});

test('an open call shows its own hazard, and not another call’s', async (t) => {
  const figure = await show(t, '<frag-scope src="calls.frag"></frag-scope>');
  const remarks = (line: number) => figure.line(line).locator('[part="remark"]').allTextContents();
  await eventually(
    () => remarks(6),
    ["square root of -1 (call 2 of 2, from main); it does not reach this pixel's colour"],
  );
  assert.deepEqual(await remarks(8), ["main ends without writing the colour's .a"]);

  await figure.line(9).locator('.gutter').click();
  await figure.button('More').click();
  await figure.button('Open f').click();
  await figure.line(10).locator('.gutter').click();
  await figure.button('Open f').click();
  const inCall = (index: number) => figure.part('call').nth(index).locator('[part="remark"]');
  assert.match(await inCall(1).innerText(), /^square root of -1;/);
  assert.equal(await inCall(0).count(), 0);
});
