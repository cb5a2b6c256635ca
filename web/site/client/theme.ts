// Runs before the first paint, so that a chosen theme never flashes the other one.

import { spareTheLine } from './sparing.ts';

const KEY = 'fragscope-theme';
const root = document.documentElement;
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function isDark(): boolean {
  return root.dataset.theme ? root.dataset.theme === 'dark' : systemIsDark.matches;
}

function remember(change: () => void): void {
  try {
    change();
  } catch {
    // With storage blocked, the choice lasts for this page only.
  }
}

root.classList.add('scripted');
remember(() => {
  const theme = localStorage.getItem(KEY);
  if (theme) root.dataset.theme = theme;
});

spareTheLine(remember);

addEventListener('DOMContentLoaded', () => {
  const button = document.querySelector('button.theme');
  const show = () => button?.setAttribute('aria-pressed', String(isDark()));
  button?.addEventListener('click', () => {
    const theme = isDark() ? 'light' : 'dark';
    root.dataset.theme = theme;
    remember(() => localStorage.setItem(KEY, theme));
    show();
  });
  systemIsDark.addEventListener('change', show);
  show();
});
