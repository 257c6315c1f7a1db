import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT } from './environment.ts';

/** A second install of this build under a sandbox's home, to move, upgrade or delete. Returns how to start it. */
export function copyInstall(box, name) {
  const root = path.join(box.home, name);
  for (const part of ['package.json', 'cli/bin', 'out/main', 'resources']) {
    fs.cpSync(path.join(PROJECT_ROOT, part), path.join(root, part), { recursive: true });
  }
  fs.symlinkSync(path.join(PROJECT_ROOT, 'node_modules'), path.join(root, 'node_modules'));
  return { root, program: [process.execPath, path.join(root, 'cli/bin/legion.cjs')] };
}

/**
 * Turns the files in `root` into the next version. As after a real change, no chunk keeps its name. What its hooks
 * say starts with `[Legion 2]`.
 */
export function makeNextVersion(root) {
  const out = path.join(root, 'out/main');
  const renamed = (name) => name.replace(/\.js$/, '-2.js');
  const chunks = new Set(fs.readdirSync(path.join(out, 'chunks')));
  const relinked = (text) =>
    text.replace(/(?<=\.\/(chunks\/)?)[\w.-]+\.js\b/g, (name) => (chunks.has(name) ? renamed(name) : name));
  // Each file is replaced and not written to, because it may be a hard link.
  const edit = (file, change, to = file) => {
    const text = fs.readFileSync(file, 'utf8');
    fs.rmSync(file);
    fs.writeFileSync(to, change(text));
  };
  for (const name of fs.readdirSync(out, { recursive: true }).filter((file) => file.endsWith('.js'))) {
    const to = path.join(out, name.startsWith('chunks') ? renamed(name) : name);
    edit(path.join(out, name), (text) => relinked(text).replaceAll('[Legion]', '[Legion 2]'), to);
  }
  edit(path.join(out, 'build-id'), () => 'next');
  edit(path.join(root, 'package.json'), (text) => JSON.stringify({ ...JSON.parse(text), version: '99.0.0' }));
}
