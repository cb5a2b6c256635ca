// Connects the page's buttons and its address to the Playground.

import { part } from '../element/dom.ts';
import { BLANK_EXAMPLE } from './examples.ts';
import { Playground } from './playground.ts';
import { exampleAddress } from './route.ts';
import { Shelf } from './shelf.ts';

const playground = new Playground({
  main: part('main'),
  title: part('#title'),
  status: part('#status'),
});
const shelf = new Shelf(part('#shelf'));

const ACTIONS = {
  new: () => (location.hash = exampleAddress(BLANK_EXAMPLE)),
  browse: () => shelf.open(),
  choose: () => playground.openFiles(),
  workbench: () => void playground.openWorkbench(),
  export: () => playground.workshop?.share('PNG'),
  share: () => playground.workshop?.share('Link'),
};
for (const [id, action] of Object.entries(ACTIONS))
  part(`#${id}`).addEventListener('click', action);

addEventListener('keydown', (event) => {
  // The habit of saving would otherwise save the page.
  if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  playground.workshop?.session.autosave.save();
});

await customElements.whenDefined('frag-scope');
addEventListener('hashchange', () => void playground.follow(location.hash));
// Back may bring the page out of the browser's cache, from before an edit in the workbench.
addEventListener('pageshow', () => {
  if (playground.workshop?.session.keeper.standing === 'behind')
    void playground.follow(location.hash);
});
await playground.follow(location.hash);
