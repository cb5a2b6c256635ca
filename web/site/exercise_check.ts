// How an exercise is checked, from its settings.

import type { OpenShader } from '../node/shader.ts';
import type { Check } from './difference.ts';
import { Fault } from './faults.ts';
import { type Block, settingOf } from './page.ts';

const LARGEST_CHECK = 1024;

function numberSetting(block: Block, key: string, fallback: number, most: number): number {
  const setting = settingOf(block, key);
  if (!setting) return fallback;
  const number = Number(setting.value || NaN);
  if (number >= 0 && number <= most) return number;
  throw new Fault(setting.place, `'${key}' takes a number from 0 to ${most}`);
}

/** Buffers that have a fixed size are checked at that one, unless the exercise gives another. */
export function checkOf(block: Block, { hasBuffers, fixedSize, imageSize }: OpenShader): Check {
  const usual = hasBuffers && fixedSize ? `${imageSize.width} ${imageSize.height}` : '240 160';
  const size = settingOf(block, 'check-size');
  const [width = 0, height = 0] =
    /^(\d+)\s+(\d+)$/
      .exec(size?.value ?? usual)
      ?.slice(1)
      .map(Number) ?? [];
  if (size && (Math.min(width, height) < 1 || Math.max(width, height) > LARGEST_CHECK)) {
    throw new Fault(
      size.place,
      `'check-size' takes a width and a height, from 1 to ${LARGEST_CHECK}`,
    );
  }
  return {
    width,
    height,
    tolerance: numberSetting(block, 'tolerance', 8, 255),
    allowance: numberSetting(block, 'allowance', 0.1, 100),
  };
}
