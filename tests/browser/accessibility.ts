import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** What axe finds serious or critical, with one example for each rule and cause. */
export async function seriousFindings(page: Page, rules?: string[]): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (runOnly) =>
      (globalThis as unknown as { axe: typeof axe }).axe.run({
        runOnly,
        resultTypes: ['violations'],
      }),
    rules,
  );
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => [`${id}: ${failureSummary}`, target] as const),
    );
  return [...new Map(findings)].map(([cause, target]) =>
    `${cause} at ${target}`.replace(/\s+/g, ' '),
  );
}
