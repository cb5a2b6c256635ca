// Carries out the prose's links to figures, and says so when the reader's edits are in the way.

import type { Bundle } from '../../element/bundle.ts';
import { button, make, sentence } from '../../element/dom.ts';
import type { FragScope } from '../../element/element.ts';
import type { Action } from '../reference.ts';
import { placeOfError } from './error_place.ts';
import { passageOf } from './passage.ts';
import { runAgain } from './run_again.ts';
import type { Scene } from './scene.ts';
import { showTogether } from './sight.ts';
import type { Steps } from './steps.ts';

/** A figure, and what the page has around it. */
interface Target {
  figure: FragScope;
  scene?: Scene;
  steps?: Steps;
}

/** What each figure was published with, in its present language. One that has not loaded is missing. */
const originals = new Map<FragScope, { bundle: Bundle; language: string | null }>();
const note = make('span', { class: 'link-note', role: 'status' });

/** The figure and those that are linked to it, which the prose speaks of as one. */
function groupOf(figure: FragScope): FragScope[] {
  const link = figure.getAttribute('link');
  const others = [...originals.keys()].filter(
    (other) => other !== figure && link && other.getAttribute('link') === link,
  );
  // Linked figures follow whichever was changed last, so the link's own comes last.
  return [...others, figure];
}

function isEdited(figure: FragScope): boolean {
  return (
    JSON.stringify(figure.bundle?.files) !== JSON.stringify(originals.get(figure)?.bundle?.files)
  );
}

function restoreOriginal(figure: FragScope): void {
  // The editor's own button also keeps the reader's version, and offers it back.
  const restore = figure.shadowRoot?.querySelector<HTMLElement>('[part~="restore"]');
  const original = originals.get(figure)?.bundle;
  if (restore) restore.click();
  else if (original) figure.setBundle(original);
}

/** Throws if the code has no such line or uniform. */
function change(figure: FragScope, action: Action): void {
  // As a setting, which is how the build checked it, `Vertex` is the first corner.
  if (action.pass) figure.pass = action.pass.replace(/^Vertex$/, 'Vertex 1');
  if (action.fromStart) runAgain(figure, action.fromStart);
  if (action.line !== undefined) figure.chooseLine(action.line);
  for (const [name, value] of Object.entries(action.uniforms)) figure.setUniform(name, value);
  if (action.time !== undefined) Object.assign(figure, { playing: false, time: action.time });
  if (action.play) figure.playing = true;
  if (action.pixel) figure.pointAt(...action.pixel);
}

/** Throws, with the reason, if the figure's code does not allow it. */
function carryOut(figure: FragScope, action: Action): void {
  const error = figure.diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new Error(`${placeOfError(figure, error)} has an error`);
  if (!action.keep) {
    // A link that cannot work must not cost the reader their settings, so it is tried first.
    if (isEdited(figure)) change(figure, action);
    for (const member of groupOf(figure)) member.reset();
  }
  change(figure, action);
  if (action.keep || !action.fromStart) return;
  // The figures that follow it have taken its uniforms as they would a slider's, from this frame on.
  for (const member of groupOf(figure).slice(0, -1)) runAgain(member);
}

function tell(link: HTMLElement, text: string, ...buttons: HTMLElement[]): void {
  passageOf(link).append(note);
  note.replaceChildren(make('span', {}, ...sentence(text)), ...buttons);
}

const isChangingLanguage = (figure: FragScope) =>
  originals.has(figure) && originals.get(figure)?.language !== figure.getAttribute('language');

async function follow(link: HTMLElement, target: Target): Promise<void> {
  const { figure, scene, steps } = target;
  const action = JSON.parse(link.dataset.action ?? '') as Action;
  const group = groupOf(figure);
  // Once a figure has loaded, `ready` waits for its frame, which may be far, and the link's own is next.
  const loading = group.filter(
    (each) => !each.parentElement?.matches('.ready') || isChangingLanguage(each),
  );
  await Promise.all(loading.map(({ ready }) => ready));
  const placeBefore = link.getBoundingClientRect().top;
  note.remove();
  // Its still says why it has not loaded, and offers to try again.
  if (!originals.has(figure)) return figure.scrollIntoView({ block: 'nearest' });

  const edited = group.filter(isEdited);
  const wayBack = button(
    'Your version is kept, and the figure offers it back',
    async () => {
      edited.forEach(restoreOriginal);
      link.focus({ preventScroll: true });
      await Promise.all(edited.map(({ ready }) => ready));
      await follow(link, target);
    },
    'Show it on the original',
  );
  try {
    if (!action.keep) steps?.prepareFor(link);
    carryOut(figure, action);
  } catch (error) {
    if (edited.length === 0) throw error;
    const reason = (error as Error).message;
    tell(link, `This link cannot work on your edited code: ${reason}.`, wayBack);
    return note.scrollIntoView({ block: 'nearest' });
  }
  if (edited.length > 0)
    tell(link, 'The figure runs your edited code, so it may differ from the text.', wayBack);
  // A prediction reads its answer from the figure now, and may change the frame to do so.
  else link.dispatchEvent(new Event('followed'));
  // Closing a tool or folding the code makes the figure shorter, and the link must hold still.
  scrollBy({ top: link.getBoundingClientRect().top - placeBefore, behavior: 'instant' });
  showTogether(link, figure, action, scene);
}

/** Call it before the figure has loaded, or a draft would be taken for the original. */
export function setUpLinks(target: Target, links: Iterable<HTMLElement>): void {
  const { figure } = target;
  figure.addEventListener('sourcechange', () => {
    const { bundle } = figure;
    const language = figure.getAttribute('language');
    if (bundle && originals.get(figure)?.language !== language)
      originals.set(figure, { bundle, language });
  });
  for (const link of links) {
    link.addEventListener('click', (event) => {
      event.preventDefault();
      void follow(link, target);
    });
  }
}
