import { createHash } from 'node:crypto';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

/** Names a build after its code, so that the launcher can tell that an install has changed. */
function buildId(): Plugin {
  return {
    name: 'legion-build-id',
    generateBundle(_options, bundle) {
      const hash = createHash('sha256');
      for (const file of Object.values(bundle)) hash.update(file.type === 'chunk' ? file.code : file.source);
      this.emitFile({ type: 'asset', fileName: 'build-id', source: hash.digest('hex').slice(0, 8) });
    },
  };
}

// Everything but `dependencies` is bundled: a cold command then reads a few files and not hundreds.
export default defineConfig({
  main: {
    plugins: [buildId()],
    build: {
      rolldownOptions: {
        input: { cli: 'cli/index.ts', index: 'main/index.ts', 'core-worker': 'main/desktop/core-worker.ts' },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rolldownOptions: { input: { index: 'preload/index.ts' }, output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'renderer',
    // A browser gets the page under a random path.
    base: './',
    plugins: [react()],
    build: { minify: true, rolldownOptions: { input: 'renderer/index.html' } },
  },
});
