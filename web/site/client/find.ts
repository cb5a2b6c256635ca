/** An element that the site's builder always puts in `parent`. */
export function find<Found extends HTMLElement>(parent: Element, selector: string): Found {
  const found = parent.querySelector<Found>(selector);
  if (!found) throw new Error(`the page lacks ${selector}`);
  return found;
}
