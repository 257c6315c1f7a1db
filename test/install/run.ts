// `npm run test:install`: installs Legion in each way that a user can, and then runs the tests in this folder on
// the results. npm needs its registry, so that part runs outside the sandbox; it starts no Legion.
// With LEGION_TEST_INSTALLS naming a folder, what is already there is used again, and is kept.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PROJECT_ROOT } from '../support/environment.ts';

const { env } = process;
const folder = env.LEGION_TEST_INSTALLS ?? fs.mkdtempSync(path.join(os.tmpdir(), 'legion-installs-'));
const at = (...parts) => path.join(folder, ...parts);
const REACHES_REGISTRY =
  /^(https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|npm_config_(registry|cache|userconfig))$/i;

/** The machine's own Node and npm, and not the Node that Legion carries and this script runs on. */
const npm = {
  command: [env.npm_node_execpath, env.npm_execpath],
  env: {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => REACHES_REGISTRY.test(name))),
    PATH: `${path.dirname(env.npm_node_execpath)}:/usr/bin:/bin`,
    HOME: at('home'),
  },
};

async function run([file, ...args], options) {
  const [code] = await once(
    spawn(file, args, { stdio: ['ignore', 'inherit', 'inherit'], ...options }),
    'exit',
  );
  if (code !== 0) throw new Error(`${args.join(' ')} exited ${code}`);
}

const runNpm = (cwd, ...args) =>
  run([...npm.command, ...args, '--loglevel=error', '--prefer-offline', '--no-audit', '--no-fund'], {
    cwd,
    env: npm.env,
  });
const sandboxed = (...command) =>
  run([process.execPath, 'test/support/isolate.ts', ...command], {
    cwd: PROJECT_ROOT,
    env: { ...env, LEGION_TEST_INSTALLS: folder },
  });

async function fromTarball() {
  await runNpm(PROJECT_ROOT, 'pack', '--pack-destination', folder);
  const tarball = fs.readdirSync(folder).find((name) => /^legion-.*\.tgz$/.test(name));
  await runNpm(folder, 'install', '-g', '--prefix', at('tarball'), `./${tarball}`);
}

/** From a repository of the files as they are now, committed or not. */
async function fromGit() {
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, env: npm.env, encoding: 'utf8' });
  for (const file of git(PROJECT_ROOT, 'ls-files', '-zco', '--exclude-standard').split('\0')) {
    const source = path.join(PROJECT_ROOT, file);
    if (file && fs.existsSync(source)) fs.cpSync(source, at('repo', file));
  }
  git(at('repo'), 'init', '-q');
  git(at('repo'), 'add', '-A');
  git(at('repo'), '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Start');
  await runNpm(folder, 'install', '-g', '--prefix', at('git'), `git+file://${at('repo')}`);
}

/** Electron comes from the tests' own copy, since the sandbox cannot download one. */
async function packageApp() {
  env.ELECTRON_OVERRIDE_DIST_PATH ??= path.join(PROJECT_ROOT, 'node_modules/electron/dist');
  await sandboxed('node', 'packaging/app.ts', '--out', at('app'));
  const archive = fs.readdirSync(at('app')).find((name) => name.endsWith('.tar.gz'));
  await run(['tar', '-xzf', archive], { cwd: at('app') });
}

const unless = (name, make) => (fs.existsSync(at(name)) ? Promise.resolve() : make());

try {
  fs.mkdirSync(at('home'), { recursive: true });
  fs.writeFileSync(at('npm.json'), JSON.stringify(npm));
  // Packing builds, and the app is made of that build.
  const made = [unless('git', fromGit), unless('tarball', fromTarball).then(() => unless('app', packageApp))];
  await Promise.allSettled(made);
  await Promise.all(made);
  await sandboxed('vitest', 'run', ...process.argv.slice(2));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  if (!env.LEGION_TEST_INSTALLS) fs.rmSync(folder, { recursive: true, force: true });
}
