import fs from 'node:fs';
import path from 'node:path';
import { LEGION_FOLDER } from '../files/home.ts';

const CAPABILITIES = `${LEGION_FOLDER}/capabilities`;
export const CONTRACT = 'contract.toml';
export const INSTRUCTIONS = 'instructions.md';

/** Of a capability, an action and an argument. They are typed in commands, so they never need quoting. */
export const NAME = /^[a-z][a-z\d_-]{0,59}$/;
export const NAME_RULE = 'starts with a letter and has up to 60 lower-case letters, digits, - and _';

export const folderOfCapability = (name: string) => `${CAPABILITIES}/${name}`;
export const subjectNameOf = (name: string) => `capabilities/${name}`;

/** The folders under `.legion/capabilities`, in order. */
export function capabilityNames(root: string): string[] {
  const folder = path.join(root, CAPABILITIES);
  if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory()) return [];
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isFile() && !entry.name.startsWith('.'))
    .map(({ name }) => name)
    .sort();
}
