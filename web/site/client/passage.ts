// The words around a link, which the reader is in the middle of when they follow it.

/** From the top of the screen, in CSS pixels. */
export interface Extent {
  top: number;
  bottom: number;
}

export function passageOf(link: Element): Element {
  return link.closest('p, li, td, th, dd') ?? link.parentElement ?? link;
}

/** The sentence that holds `link`, as a range within its passage. */
function sentenceOf(link: Element): Range {
  const passage = passageOf(link);
  const range = new Range();
  range.selectNodeContents(passage);
  const texts = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode as Text;
    if (link.contains(text)) continue;
    const follows = link.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (const { index } of text.data.matchAll(/[.!?]\s|[。！？]/g)) {
      if (follows) {
        range.setEnd(text, index + 1);
        return range;
      }
      range.setStart(text, Math.min(index + 2, text.length));
    }
  }
  return range;
}

/** The link's sentence, with the live values and any note of its passage if they fit in `room`. */
export function wordsAround(link: Element, room: number): Extent {
  const parts = [sentenceOf(link), ...passageOf(link).querySelectorAll('.link-note, .value')];
  return parts.reduce<Extent>((kept, part) => {
    const box = part.getBoundingClientRect();
    const both = { top: Math.min(kept.top, box.top), bottom: Math.max(kept.bottom, box.bottom) };
    return both.bottom - both.top <= room ? both : kept;
  }, link.getBoundingClientRect());
}
