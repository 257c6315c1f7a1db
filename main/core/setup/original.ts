import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import type { Config } from '../platform/config.ts';
import { readTextIfExists } from '../platform/files.ts';
import { isObject, parseLine } from '../platform/jsonl.ts';
import { commandLineOf } from '../platform/processes.ts';
import { shellWord } from '../platform/text.ts';
import { homeOf, legacyFolders } from '../transfer/legacy/locate.ts';
import { type Offer, offerOf } from '../transfer/legacy/offer.ts';
import { type Finding, ok, unlessBroken, warn } from './finding.ts';
import { PLUGIN, PLUGIN_ID } from './plugin.ts';
import { openSettings, rivalPlugins } from './settings.ts';

// What is left of the Rust Legion on this machine. It is only looked at: never run, signalled or asked over a port.

export interface Remnant {
  kind: 'plugin' | 'daemon' | 'binary';
  detail: string;
  fix: string;
}

export interface Original {
  offer: Offer | null;
  /** In the order in which to retire them: the plugin's hooks start the daemon and install the binary again. */
  remnants: Remnant[];
}

export function original(core: Core): Original {
  return { offer: offerOf(core), remnants: remnantsOf(core.config) };
}

function remnantsOf(config: Config): Remnant[] {
  return [plugins, daemons, binaries].flatMap((find) => unlessBroken(() => find(config)) ?? []);
}

function plugins({ paths }: Config): Remnant[] {
  const record = parseLine(
    readTextIfExists(path.join(paths.claudeConfig, 'plugins/installed_plugins.json')) ?? '',
  );
  const installed = Object.keys(isObject(record) && isObject(record.plugins) ? record.plugins : {}).filter(
    (id) => id.startsWith(`${PLUGIN}@`) && id !== PLUGIN_ID,
  );
  const enabled = unlessBroken(() => rivalPlugins(openSettings(paths))) ?? [];
  return [...new Set([...enabled, ...installed])].map((id) => ({
    kind: 'plugin',
    detail: `The Rust Legion's plugin ${id} is still ${enabled.includes(id) ? 'on' : 'installed'}.`,
    // Without the flag Claude Code deletes the plugin's data folder, which may hold the only legion.db.
    fix: `Run \`claude plugin uninstall ${shellWord(id)} --keep-data\`.`,
  }));
}

const RESIDENT_VERBS = ['daemon', 'serve', 'watch'];

function daemons(config: Config): Remnant[] {
  const state = path.join(config.env.XDG_STATE_HOME || path.join(homeOf(config), '.local/state'), 'legion');
  const pids = [...legacyFolders(config), state]
    .flatMap((folder) => ['daemon.pid', 'watch.pid'].map((name) => path.join(folder, name)))
    .map((file) => unlessBroken(() => readTextIfExists(file))?.trim() ?? '')
    .filter((text) => /^[1-9]\d{0,9}$/.test(text));
  return [...new Set(pids)].flatMap((pid) => {
    // A pid file outlives its process, and the number goes to another. Ours has Node as its program.
    const [program = '', ...words] = commandLineOf(Number(pid)) ?? [];
    const verb = words.find((word) => !word.startsWith('-')) ?? '';
    if (path.basename(program) !== 'legion' || !RESIDENT_VERBS.includes(verb)) return [];
    return {
      kind: 'daemon',
      detail: `The Rust Legion's ${verb === 'serve' ? 'server' : 'daemon'} is running as pid ${pid}, on its own legion.db.`,
      fix: `End it with \`kill ${pid}\`, and remove any service that starts it.`,
    };
  });
}

function binaries(config: Config): Remnant[] {
  const { env } = config;
  const folders = [
    ...(env.PATH ?? env.Path ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder)),
    // Where its installers put it. A window has not always the PATH of a shell.
    ...['.cargo/bin', '.local/bin'].map((folder) => path.join(homeOf(config), folder)),
  ];
  const files = folders
    .map((folder) => path.join(folder, process.platform === 'win32' ? 'legion.exe' : 'legion'))
    .filter((file) => unlessBroken(() => isCompiled(file) && !isElectron(file)));
  return [...new Map(files.map((file) => [fs.realpathSync(path.dirname(file)), file])).values()].map(
    (file) => ({
      kind: 'binary',
      detail: `The Rust Legion's binary is at ${file}, where \`legion\` may still find it.`,
      fix: `Delete or rename ${shellWord(file)}.`,
    }),
  );
}

/** ELF, Mach-O (one architecture or several) and Windows. Our own `legion` is a script. */
const MAGIC = /^(7f454c46|cffaedfe|cafebabe|4d5a)/;

function isCompiled(file: string): boolean {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const [descriptor, start] = [fs.openSync(file, 'r'), Buffer.alloc(4)];
  try {
    fs.readSync(descriptor, start);
    return MAGIC.test(start.toString('hex'));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The packaged app may be called `legion` too. */
const isElectron = (file: string) => fs.realpathSync(file) === fs.realpathSync(process.execPath);

export function checkImport(core: Core): Finding {
  const offer = offerOf(core);
  if (!offer) return ok('There is no legion.db of the Rust Legion to import');
  if (offer.state === 'imported') return ok(`Nothing in ${offer.file} is left to import`);
  if (offer.state === 'unreadable')
    return warn(offer.problem, 'Mend that and run `legion import --from-legion`, or move the file away.');
  const what = offer.state === 'new' ? 'has not been imported' : 'has changed since it was imported';
  return warn(
    `The Rust Legion's ${offer.file} ${what}.`,
    'Run `legion import --from-legion`. It only reads that file.',
  );
}

export function adviceOnOriginal(core: Core): Pick<Remnant, 'detail' | 'fix'>[] {
  return [checkImport(core), ...remnantsOf(core.config)].flatMap(({ detail, fix }) =>
    fix ? { detail, fix } : [],
  );
}

export function checkOriginal({ config }: Core): Finding {
  const remnants = remnantsOf(config);
  if (remnants.length === 0) return ok('No plugin, daemon or binary of the Rust Legion is in place');
  return warn(remnants.map(({ detail }) => detail).join(' '), remnants.map(({ fix }) => fix).join(' '));
}
