// The one way in which scripts and styles are bundled for a browser.

import { build, type BuildOptions, type Plugin } from 'esbuild';
import { readFileSync } from 'node:fs';

import { compileStyles } from './styles.ts';
import { OLDEST_BROWSERS } from './support.ts';

const styles: Plugin = {
  name: 'styles',
  setup(plugin) {
    // A shadow root takes its styles as text, which a bundle asks for with its `loader`.
    const loader = plugin.initialOptions.loader?.['.css'] ?? 'css';
    plugin.onLoad({ filter: /\.css$/ }, ({ path }) => ({
      contents: compileStyles(path, readFileSync(path)),
      loader,
    }));
  },
};

export async function bundleForBrowsers(options: BuildOptions): Promise<void> {
  await build({
    bundle: true,
    minify: true,
    target: OLDEST_BROWSERS.map((browser) => browser.replace(/(_saf)? /, '')),
    ...options,
    plugins: [styles, ...(options.plugins ?? [])],
  });
}
