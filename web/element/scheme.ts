// Tells a figure's styles whether its place in the page is light or dark. The oldest browsers have
// no light-dark function, and what the build makes of it cannot see another page's `color-scheme`.

/**
 * The styles give `sensor` the browser's own text colour and a transition, so that a change sends
 * an event. Nothing hidden has transitions, so call what this returns when the figure appears.
 */
export function followScheme(sensor: HTMLElement, figure: HTMLElement): () => void {
  const read = () => {
    const red = Number(/\d+/.exec(getComputedStyle(sensor).color));
    figure.classList.toggle('dark', red > 127);
  };
  sensor.addEventListener('transitionend', read);
  return read;
}
