// Apart from drafts.ts, so that a figure can look for a draft without loading the editor.

/** Every draft's key begins with this. */
export const ALL_DRAFTS = 'fragscope-draft ';

export const PLAYGROUND = 'playground';
export const WORKBENCH = 'workbench';

/** A place is one of those two, or one figure of one page. */
export function draftKey(place: string, id: string): string {
  return `${ALL_DRAFTS}${encodeURIComponent(place)} ${id}`;
}

export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return []; // Blocked storage holds nothing. The first save says that it is blocked.
  }
}

export function draftIds(place: string): string[] {
  const prefix = draftKey(place, '');
  return storedKeys(prefix).map((key) => key.slice(prefix.length));
}

/** A short name for some texts (32-bit FNV-1a). */
export function digestOf(files: Record<string, string>): string {
  let hash = 0x811c9dc5;
  for (const text of Object.values(files)) {
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
