/// <reference types="./style/css.d.ts" />

import bar from './style/bar.css';
import bounded from './style/bounded.css';
import code from './style/code.css';
import figure from './style/figure.css';
import inspect from './style/inspect.css';
import listing from './style/listing.css';
import plot from './style/plot.css';
import plotPlace from './style/plot_place.css';
import stage from './style/stage.css';

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, since a content security policy would refuse a style element. */
export function figureStyles(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(listing + figure + stage + code + bar + inspect + bounded + plot + plotPlace);
  }
  return sheet;
}
