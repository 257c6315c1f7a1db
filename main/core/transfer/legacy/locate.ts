import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Core } from '../../operation/context.ts';
import type { Config } from '../../platform/config.ts';
import { LegionError } from '../../platform/errors.ts';
import { ledgerEntry } from './ledger.ts';

const FILE = 'legion.db';
const OLD_PLUGIN_DATA = 'plugins/data/legion-legion';

export const homeOf = ({ env }: Config) => env.HOME || os.homedir();

/** Where the Rust Legion keeps its files, in the order in which it looks. */
export function legacyFolders(config: Config): string[] {
  const { env, paths } = config;
  if (env.LEGION_DATA_DIR) return [paths.data];
  const folders = [
    paths.data,
    env.CLAUDE_PLUGIN_DATA,
    path.join(paths.claudeConfig, OLD_PLUGIN_DATA),
    path.join(homeOf(config), '.claude', OLD_PLUGIN_DATA),
  ];
  return [...new Set(folders.flatMap((folder) => folder || []))];
}

const isFile = (file: string) => fs.existsSync(file) && fs.statSync(file).isFile();

export function findLegacyDb(config: Config): string | undefined {
  return legacyFolders(config)
    .map((folder) => path.join(folder, FILE))
    .find(isFile);
}

/** The version of a file that an import last ran through. */
export const fileEntry = (core: Core, file: string) =>
  ledgerEntry<string>(core, 'file', fs.realpathSync(file));

/** Whether a legion.db is in the usual place and has never been imported. It does not open the file. */
export function awaitsFirstImport(core: Core): boolean {
  const file = findLegacyDb(core.config);
  return file !== undefined && fileEntry(core, file).seen === undefined;
}

export function resolveGiven(config: Config, given: string): string {
  const expanded = given.replace(/^~(?=$|[\\/])/, () => homeOf(config));
  if (config.cwd === null && !path.isAbsolute(expanded))
    throw new LegionError('InvalidInput', `"${given}" is a relative path. Give the full path.`);
  return path.resolve(config.cwd ?? '', expanded);
}

/** `given` is the file or its folder. */
export function requireLegacyDb(config: Config, given: string | undefined): string {
  const named = given === undefined ? undefined : resolveGiven(config, given);
  const found = named ? [named, path.join(named, FILE)].find(isFile) : findLegacyDb(config);
  if (found) return found;
  throw new LegionError(
    'NotFound',
    `There is no ${FILE} at ${named ?? legacyFolders(config).join(' or ')}. Name the file or its folder: \`legion import --from-legion DIR\`.`,
  );
}
