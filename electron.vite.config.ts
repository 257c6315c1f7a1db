import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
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

/** Marks the folder as CommonJS, which Node starts a fifth sooner than the same code as ES modules. */
function commonJs(): Plugin {
  return {
    name: 'legion-commonjs',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
    },
  };
}

/** better-sqlite3 is bundled too, but for the file that finds its native binary, which must run where it is. */
function sqliteBinding(): Plugin {
  const id = '\0sqlite-binding.cjs';
  return {
    name: 'legion-sqlite-binding',
    enforce: 'pre',
    resolveId: (source, importer) =>
      source === './binding' && importer?.includes('better-sqlite3') ? id : null,
    load: (wanted) =>
      wanted === id
        ? "module.exports = require(require.resolve('better-sqlite3').replace(/index\\.js$/, 'binding.js'));"
        : null,
  };
}

/**
 * onnxruntime-node is bundled, and this machine's binaries are copied to `out/onnxruntime`. As a dependency it
 * would bring 294 MB, and an install script that fetches CUDA from outside npm and fails where it cannot.
 */
function onnxBinding(): Plugin {
  const theirs = '../bin/napi-v6/';
  const machine = path.join(process.platform, process.arch);
  return {
    name: 'legion-onnx-binding',
    transform(code, id) {
      if (!id.endsWith('/onnxruntime-node/dist/binding.js')) return null;
      if (!code.includes(theirs)) this.error(`onnxruntime-node no longer loads from ${theirs}.`);
      const binaries = path.join(path.dirname(id), theirs, machine);
      // A running Legion has them mapped, so those that are there already are left alone.
      const filter = (from: string, to: string) =>
        from === binaries || fs.statSync(from).size !== fs.statSync(to, { throwIfNoEntry: false })?.size;
      // There are none for an Intel Mac, which searches by keyword.
      if (fs.existsSync(binaries))
        fs.cpSync(binaries, path.join('out/onnxruntime', machine), { recursive: true, filter });
      return code.replace(theirs, '../../onnxruntime/');
    },
  };
}

/** commander loads `child_process`, and with it `net` and `dgram`, for subcommands in other files. Legion has none. */
function commanderWithoutChildren(): Plugin {
  const unused = "import childProcess from 'node:child_process';";
  return {
    name: 'legion-commander',
    transform(code, id) {
      if (!id.endsWith('/commander/lib/command.js')) return null;
      if (!code.includes(unused)) this.error(`commander no longer has ${unused} See what it loads now.`);
      return code
        .replace(unused, 'const childProcess = null;')
        .replace("import process from 'node:process';", '');
    },
  };
}

/**
 * xterm.js writes `<style>` elements and `style` attributes, and the CSP allows neither. This makes it use
 * the CSS object model, through `renderer/kit/terminal/adopted-style.ts`, so that the CSP can stay strict.
 */
function xtermWithoutInlineStyles(): Plugin {
  const rewrites = [
    [/createElement\("style"\)/g, 'createElement("adopted-style")'],
    [/(\w+)\.setAttribute\("style",/g, 'Reflect.set($1.style,"cssText",'],
  ] as const;
  return {
    name: 'legion-xterm-styles',
    transform(code, id) {
      if (!id.endsWith('/@xterm/xterm/lib/xterm.mjs')) return null;
      return rewrites.reduce((text, [from, to]) => {
        if (text.search(from) < 0) this.error(`xterm.js no longer has ${from}. See how it sets styles now.`);
        return text.replace(from, to);
      }, code);
    },
  };
}

/** Each file costs a cold start about a millisecond, so what is loaded together is one chunk, imports included. */
const CHUNKS = [
  { name: 'platform', test: /core[\\/]platform[\\/](config|files|install|text)\.ts$/, priority: 2 },
  {
    name: 'core',
    test: /core[\\/](hooks[\\/]handle|api[\\/]open|agents[\\/]actor|setup[\\/]launcher)\.ts$/,
    priority: 1,
  },
  { name: 'operations', test: /core[\\/](api[\\/]invoke|operation[\\/]\w+)\.ts$/ },
];

// Everything but Electron and SQLite's binary is bundled: a cold command then reads a few files and not hundreds.
export default defineConfig({
  main: {
    plugins: [buildId(), commonJs(), sqliteBinding(), onnxBinding(), commanderWithoutChildren()],
    build: {
      externalizeDeps: { exclude: ['better-sqlite3'] },
      rolldownOptions: {
        input: {
          cli: 'cli/index.ts',
          index: 'main/index.ts',
          'core-worker': 'main/desktop/core-worker.ts',
          meaning: 'main/server/meaning.ts',
          'index-runner': 'main/server/index-runner.ts',
          'typescript-indexer': 'main/server/typescript-indexer.ts',
          parser: 'main/server/parser.ts',
          'wake-runner': 'main/server/runner/main.ts',
        },
        output: {
          format: 'cjs',
          entryFileNames: '[name].js',
          chunkFileNames: 'chunks/[name]-[hash].js',
          codeSplitting: { groups: CHUNKS },
        },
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
    plugins: [react(), xtermWithoutInlineStyles()],
    // The page is read from disk, so the warning about download sizes comes far too early.
    build: { minify: true, chunkSizeWarningLimit: 1000, rolldownOptions: { input: 'renderer/index.html' } },
  },
});
