// Tells a figure's styles how much height there is, and how much of it a sticky picture covers.

/** More than any page gives a figure on purpose. */
const ENDLESS_PX = 100_000;
/** A lower figure has no room for an editor and controls together under its picture. */
const LOW_PX = 560;
/** In a wider one, controls share a row. */
const NARROW_PX = 560;

/**
 * Marks the figure as `bounded` if the page sets or limits the host's height. That shows in whether
 * the host will grow, and not in what it holds, so the picture keeps its size when a tool opens.
 */
export function measureRoom(host: HTMLElement, ruler: HTMLElement, figure: HTMLElement): void {
  // If the figure grew with the ruler, its panes would lose the places that they are scrolled to.
  figure.style.height = getComputedStyle(figure).height;
  ruler.style.height = `${ENDLESS_PX}px`;
  const room = host.clientHeight;
  const width = host.clientWidth;
  ruler.style.height = figure.style.height = '';
  // An essay contains a figure's size only until it is ready to take the still's place.
  const waiting = getComputedStyle(host).contain === 'size';
  const bounded = !waiting && room > 0 && room < ENDLESS_PX;
  figure.classList.toggle('bounded', bounded);
  figure.classList.toggle('low', bounded && room < LOW_PX);
  figure.classList.toggle('narrow', width <= NARROW_PX);
  figure.style.setProperty('--room', bounded ? `${room}px` : null);
}
