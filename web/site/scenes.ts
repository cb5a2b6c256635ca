// Finds the figures that stay in view, and the text that scrolls past each.

import { Fault, type Faults } from './faults.ts';
import { type Block, isBlock, type Page, type Part, settingOf } from './page.ts';

export interface Scene {
  figure: Block;
  /** What follows it. */
  text: Part[];
}

const WIDE_BLOCKS = ['figure', 'exercise', 'row', 'comparison'];

function endsScene(part: Part): boolean {
  return isBlock(part) ? WIDE_BLOCKS.includes(part.kind) : part.type === 'heading_open';
}

const isSteps = (part: Part): part is Block => isBlock(part) && part.kind === 'steps';

/** A figure that is `sticky` stays until the next heading or figure; any other, while its steps last. */
function sceneAt(parts: Part[], start: number): Scene | undefined {
  const figure = parts[start];
  if (!figure || !isBlock(figure) || figure.kind !== 'figure') return undefined;
  const after = parts.slice(start + 1);
  const section = after.slice(0, [...after.map(endsScene), true].indexOf(true));
  const text = settingOf(figure, 'sticky')
    ? section
    : section.slice(0, section.findIndex(isSteps) + 1);
  return text.length > 0 ? { figure, text } : undefined;
}

export function stepsOf({ text }: Scene): Block | undefined {
  return text.find(isSteps);
}

/** The page's parts, with each scene in place of its own. */
export function withScenes(page: Page, faults: Faults): (Part | Scene)[] {
  const found: (Part | Scene)[] = [];
  const used = new Set<Part | undefined>();
  for (let at = 0; at < page.parts.length; at++) {
    const scene = sceneAt(page.parts, at);
    found.push(scene ?? (page.parts[at] as Part));
    if (!scene) continue;
    at += scene.text.length;
    for (const part of [scene.figure, stepsOf(scene), ...(stepsOf(scene)?.body ?? [])])
      used.add(part);
  }
  for (const block of page.blocks.filter((block) => !used.has(block) && block.closed)) {
    const sticky = block.kind === 'figure' && settingOf(block, 'sticky');
    if (sticky)
      faults.add(
        new Fault(
          sticky.place,
          'only a figure that has text after it, and is in no other block, can be sticky',
        ),
      );
    if (block.kind === 'steps')
      faults.add(
        new Fault(
          block.place,
          'steps must follow their figure, with no heading, figure or other steps between',
        ),
      );
    if (
      block.kind === 'step' &&
      !page.blocks.some((each) => isSteps(each) && each.body.includes(block))
    )
      faults.add(new Fault(block.place, "a step belongs in a '::: steps' block"));
  }
  return found;
}
