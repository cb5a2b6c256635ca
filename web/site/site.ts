import type { MarkdownIt } from 'markdown-it';

import type { OpenShader } from '../node/shader.ts';
import type { TextReader } from '../node/shader.ts';
import type { Faults, Place } from './faults.ts';
import type { Output } from './output.ts';
import type { Block, Page } from './page.ts';
import type { Runtime } from './runtime.ts';
import type { ShaderPlaces } from './shader_places.ts';

export interface Picture {
  /** From the site's root. */
  path: string;
  width: number;
  height: number;
  /** Whether the figure magnifies its pixels. Its poster's are then not to be smoothed. */
  isCoarse: boolean;
  bytes: number;
}

export interface Figure {
  name: string;
  block: Block;
  file: string;
  /** The element's, but for `src`. */
  attributes: Record<string, string>;
  /** As readers get it, with the paths that it has in the site. */
  shader: OpenShader;
  poster: Picture;
  /** The variables that have a colour, in the order of their colours. */
  colors: string[];
  /** For each of its steps, the attributes that differ from its own. None from a faulty one on. */
  steps: Map<Block, Record<string, string> | undefined>;
  /** For those that show another pass or frame, the shader as it is then. */
  stepShaders: Map<Block, OpenShader>;
  /** From the site's root. */
  published: string;
}

/** The pages that the manual's index lists under one heading. */
export interface Group {
  title: string;
  pages: Page[];
}

export interface Manual {
  index: Page;
  groups: Group[];
  /** The text that the search loads, from the site's root. */
  searchData: string;
}

/** One build's shared state. */
export interface Site {
  markdown: MarkdownIt;
  faults: Faults;
  output: Output;
  runtime: Runtime;
  /** The author's files that were read or looked for: what `serve` watches. */
  sources: Set<string>;
  /** Those of them that lie outside the essays' folder, as the author would write them. */
  borrowed: string[];
  readText: TextReader;
  places: ShaderPlaces;
  /** Shaders that the build wrote, by the absolute path at which figures find them. */
  generated: Record<string, string>;
  /** Solutions' files that must not be published, each with the setting that leads to it. */
  withheld: { file: string; place: Place }[];
  /** The manual's are among them. */
  pages: Page[];
  manual?: Manual;
  /** By anchor. */
  terms: Map<string, { page: Page; block: Block }>;
  /** A block whose figure could not be opened has no entry; its fault has been reported. */
  figures: Map<Block, Figure>;
}

/** The way from a page to the site's root. All addresses are relative, so any prefix works. */
export function rootOf(page: Page): string {
  return page.route ? page.route.replace(/[^/]+/g, '..') : './';
}

/** Every page but the landing page and the manual. */
export function essaysOf(site: Site): Page[] {
  return site.pages.filter((page) => page.route && !page.isManual);
}
