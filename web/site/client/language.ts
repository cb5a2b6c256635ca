// The one switch between GLSL and WGSL, for every figure and solution of the site.

const KEY = 'fragscope-language';
const switches = document.querySelectorAll<HTMLButtonElement>('.languages button');

function remembered(): string {
  try {
    return localStorage.getItem(KEY) === 'wgsl' ? 'wgsl' : 'glsl';
  } catch {
    return 'glsl'; // With storage blocked, a choice lasts for this page only.
  }
}

/** It is fetched once it is wanted, and the GLSL stays if it does not come. */
async function showSolution(details: HTMLDetailsElement): Promise<void> {
  const inGlsl = details.querySelector<HTMLElement>('.in-glsl');
  const inWgsl = details.querySelector<HTMLElement>('.in-wgsl');
  const isWanted = () => document.documentElement.dataset.language === 'wgsl';
  if (!inGlsl || !inWgsl) return;
  if (isWanted() && details.open && !inWgsl.hasChildNodes()) {
    const response = await fetch(inWgsl.dataset.src ?? '').catch(() => undefined);
    if (response?.ok) inWgsl.innerHTML = await response.text();
  }
  inGlsl.hidden = isWanted() && inWgsl.hasChildNodes();
  inWgsl.hidden = !inGlsl.hidden;
}

const solutions = () => document.querySelectorAll<HTMLDetailsElement>('details.solution');

function show(language: string): void {
  document.documentElement.dataset.language = language;
  for (const each of switches) each.ariaPressed = `${each.value === language}`;
  for (const figure of document.querySelectorAll(
    'frag-scope[data-figure]:not([data-keeps-language])',
  )) {
    if (language === 'wgsl') figure.setAttribute('language', language);
    else figure.removeAttribute('language');
  }
  for (const details of solutions()) void showSolution(details);
}

/** Call it before the figures load, so that each loads once. */
export function followLanguage(): void {
  if (switches.length === 0) return;
  for (const each of switches) {
    each.addEventListener('click', () => {
      show(each.value);
      try {
        localStorage.setItem(KEY, each.value);
      } catch {
        // See `remembered`.
      }
    });
  }
  for (const details of solutions())
    details.addEventListener('toggle', () => void showSolution(details));
  // A page that Back brings out of the browser's cache has not seen a later choice.
  addEventListener('pageshow', ({ persisted }) => persisted && show(remembered()));
  show(remembered());
}
