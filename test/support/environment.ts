import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const PROJECT_ROOT = path.resolve(import.meta.dirname, '../..');

/** Where `npm run model` puts the embedding model. A throwaway home is told, since it cannot work that out. */
export const MODEL_CACHE =
  process.env.LEGION_TEST_MODEL ?? path.join(os.homedir(), '.cache/legion-test/model');

/** Where `.ci/indexers` puts the indexers for Python, Go and Rust. */
export const INDEXER_CACHE =
  process.env.LEGION_TEST_INDEXERS ?? path.join(os.homedir(), '.cache/legion-test/indexers');

const SYSTEM_PATH = '/usr/bin:/bin:/usr/sbin:/sbin';
/** The only variables that cross from the developer's shell into a test. */
const INHERITED = [
  'CI',
  'LEGION_TEST_ALL',
  'LEGION_TEST_INSTALLS',
  'ELECTRON_OVERRIDE_DIST_PATH',
  'NO_COLOR',
  'FORCE_COLOR',
];

/**
 * Makes a throwaway home and an environment built from nothing, so that neither Legion nor the
 * Claude Code client can reach the settings, sockets, keys or repositories of whoever runs it.
 */
export function createEnvironment({ homeName = 'home' } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'lg-')));
  const [home, tmp, bin] = [homeName, 'tmp', 'bin'].map((name) => {
    fs.mkdirSync(path.join(root, name), { mode: 0o700 });
    return path.join(root, name);
  });
  fs.symlinkSync(process.execPath, path.join(bin, 'node'));

  const env = {
    ...Object.fromEntries(
      INHERITED.filter((name) => process.env[name]).map((name) => [name, process.env[name]]),
    ),
    PATH: `${bin}:${SYSTEM_PATH}`,
    HOME: home,
    SHELL: '/bin/bash',
    TERM: 'xterm-256color',
    LANG: 'C.UTF-8',
    TZ: 'UTC',
    // Socket files cross network namespaces, so the folders that hold them are private too.
    TMPDIR: tmp,
    XDG_RUNTIME_DIR: tmp,
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    LEGION_DATA_DIR: path.join(home, 'legion-data'),
    // No test starts a daemon or an indexer unasked, and no wake finds a `claude` of this machine.
    LEGION_NO_DAEMON: '1',
    LEGION_NO_AUTO_INDEX: '1',
    LEGION_CLAUDE_BIN: path.join(bin, 'claude'),
    HF_HUB_OFFLINE: '1',
    LEGION_TEST_MODEL: MODEL_CACHE,
    LEGION_TEST_INDEXERS: INDEXER_CACHE,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const remove = () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  return { root, home, tmp, bin, env, remove };
}

/** True when this process can reach no network but loopback. */
export function isNetworkIsolated() {
  const addresses = Object.values(os.networkInterfaces()).flat();
  return addresses.length > 0 && addresses.every((address) => address.internal);
}
