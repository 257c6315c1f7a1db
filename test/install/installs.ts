import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { endProcess, identify } from '../../main/core/platform/processes.ts';
import { startDisplay } from '../support/display.ts';
import { NOTES, VITE_QUERY, WITH_MODEL } from '../support/model.ts';

/** What `run.ts` has made. */
export const made = (...parts) => path.join(process.env.LEGION_TEST_INSTALLS, ...parts);

/** The machine's own npm: `command`, and the `env` in which it finds its cache. */
export const npm = JSON.parse(fs.readFileSync(made('npm.json'), 'utf8'));

/** A copy under the sandbox's home, to move or upgrade. Its files are hard links: replace them, never write to them. */
export function linkedCopy(box, from, name) {
  const to = path.join(box.home, name);
  execFileSync('cp', ['-al', from, to]);
  return to;
}

/** A function that runs the installed `program` with `env`, expects it to succeed, and gives its stdout. */
export function cliOf(box, program, env = {}) {
  return async (args, options = {}) => {
    const child = box.start(args, { program: [program], ...options, env: { ...env, ...options.env } });
    child.stdin.end();
    const { code, stdout, stderr } = await child.done;
    expect(code, stderr).toBe(0);
    return stdout;
  };
}

export async function expectSearchByMeaning(legion) {
  const options = { env: WITH_MODEL };
  for (const text of Object.values(NOTES))
    await legion(['reflect', '--repo', 'api', '--text', text], options);
  await legion(['backfill'], options);
  const found = await legion(['recall', '--repo', 'api', '--context', VITE_QUERY, '--limit', '1'], options);
  expect(found).toContain(NOTES.vite);
}

/** Between them these load every package that is not bundled, but for the terminal's. */
export async function expectCodeIntelligence(box, legion) {
  const cwd = box.repo('shop');
  box.write('shop/tsconfig.json', {});
  box.write('shop/cart.ts', 'export const total = (prices: number[]) => prices.map(String).join();\n');
  box.write('shop/main.ts', "import { total } from './cart';\ntotal([1]);\n");
  box.write('shop/site.css', '.checkout-button { color: red }\n');
  box.git(cwd, 'add', '-A');
  box.git(cwd, 'commit', '-qm', 'Add a cart');
  await legion(['watch', 'add', cwd]);
  await legion(['index', 'shop'], { cwd });
  expect(await legion(['sym', 'refs', 'total'], { cwd })).toContain('main.ts:2');
  // Only with TypeScript's own library does the compiler know what `join` gives.
  expect(await legion(['sym', 'hover', 'total'], { cwd })).toContain('=> string');
  expect(await legion(['sym', 'importers', 'cart.ts'], { cwd })).toContain('main.ts');
  expect(await legion(['sym', 'def', 'checkout-button', '--lang', 'css'], { cwd })).toContain('site.css');
  expect(await legion(['sym', 'etc', 'find-content', 'color: red'], { cwd })).toContain('site.css');
}

/** Runs `legion app` on a display of its own, and ends the app with the test. Gives the app's program. */
export async function expectAppOpens(box, program, env = {}) {
  const display = await startDisplay();
  onTestFinished(display.stop);
  const child = box.start(['app'], { program: [program], env: { ...env, ...display.env } });
  expect(await child.done).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('control room is open'),
  });
  // Chromium's lock is a link to `<host>-<pid>`.
  const pid = Number(fs.readlinkSync(path.join(box.data, 'window/operator/SingletonLock')).split('-').at(-1));
  const identity = identify(pid);
  onTestFinished(() => endProcess(identity));
  return fs.readlinkSync(`/proc/${pid}/exe`);
}
