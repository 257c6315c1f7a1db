// npm's `prepare`: builds Legion after `npm ci`, and before it is packed. It runs on any Node from 18.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { carriedNode, nodePackage } = require('../cli/bin/carried-node.cjs');

const { env } = process;
const install = linkToClone();
if (install) {
  fs.unlinkSync(install);
  fs.mkdirSync(install);
}

// `npm pack` and `npm install -g` in a fresh clone install nothing first.
if (!fs.existsSync('node_modules/electron-vite')) npm('.', 'ci', '--ignore-scripts', '--include=dev');
// On a Node older than 20.19, npm leaves out the bundler's and the parser's binaries without a word.
if (!hasParser()) npm('.', 'install', '--ignore-scripts', '--include=dev', '--no-save');
// npm 10 removes this link along with the other machines' packages, and the scripts need Node 24.
if (!fs.existsSync('node_modules/.bin/node') && fs.existsSync(`node_modules/${nodePackage}`))
  npm('.', 'rebuild', nodePackage);

if (install) {
  // The outer npm builds next, and unpacks Legion beside these.
  for (const file of ['package.json', 'package-lock.json']) fs.copyFileSync(file, path.join(install, file));
  npm(install, 'ci', '--ignore-scripts', '--omit=dev', '--include=optional');
} else npm('.', 'run', 'build', '--silent');

/**
 * For `npm install -g <git URL>`, npm runs a second npm in a temporary clone and passes `--global` on by mistake.
 * That one replaces the half-made install with a link to the clone, which is about to be deleted.
 */
function linkToClone() {
  if (!env._PACOTE_NO_PREPARE_ || !env.npm_config_global_prefix) return null;
  const lib = process.platform === 'win32' ? '' : 'lib';
  const link = path.join(env.npm_config_global_prefix, lib, 'node_modules', String(env.npm_package_name));
  return fs.existsSync(link) && fs.realpathSync(link) === fs.realpathSync('.') ? link : null;
}

function hasParser() {
  return fs.existsSync('node_modules/@oxc-parser') && fs.readdirSync('node_modules/@oxc-parser').length > 0;
}

/**
 * Runs the npm that started this script, on Legion's own Node once that is there.
 * @param {string} cwd
 * @param {string[]} args
 */
function npm(cwd, ...args) {
  const local = ['--global=false', '--location=project', '--dry-run=false', '--no-audit'];
  const node = carriedNode(process.cwd()) ?? process.execPath;
  // `npm pack` prints the tarball's name on stdout, and nothing else may.
  const { status } = spawnSync(node, [String(env.npm_execpath), ...args, ...local], {
    cwd,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}
