import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../operation/context.ts';
import { LegionError, messageOf } from '../platform/errors.ts';
import { ifExists } from '../platform/files.ts';
import { resourcePath } from '../platform/install.ts';
import { isObject } from '../platform/jsonl.ts';
import { keepIfGood, readOrLastGood } from '../platform/last-good.ts';
import { parseToml } from '../platform/toml.ts';

export interface Verb {
  name: string;
  /** A wake-worthy verb makes a signal an ask, which is owed a reply. */
  wakes: boolean;
  /** Keys that its details must have. */
  required: string[];
}

/** The last two are the Rust Legion's. Manifests that use them still load, and they do not wake. */
const SHAPES = ['wake', 'record', 'maybe-close', 'fuckoff'];

/** The built-in verbs, with the user's manifests laid over them in name order. */
export function loadVerbs({ config, notice }: Pick<Context, 'config' | 'notice'>): Verb[] {
  const orSkipped = <Item>(what: string, read: () => Item[]): Item[] => {
    try {
      return read();
    } catch (error) {
      notice(`Skipped ${what}. ${messageOf(error)}`);
      return [];
    }
  };
  const verbs = [resourcePath('verbs'), config.paths.verbs]
    .flatMap((folder) => orSkipped('the folder of verb manifests', () => manifestsIn(folder)))
    .flatMap((file) =>
      orSkipped('a verb manifest', () => {
        const { value, problem } = readOrLastGood(config.paths, file, (source) =>
          parseManifest(source, file),
        );
        if (problem) notice(problem);
        return value;
      }),
    );
  return [...new Map(verbs.map((verb) => [verb.name, verb])).values()];
}

function manifestsIn(folder: string): string[] {
  const names = ifExists(() => fs.readdirSync(folder)) ?? [];
  return names
    .filter((name) => /\.toml$/i.test(name))
    .sort()
    .map((name) => path.join(folder, name));
}

export function keepGoodManifests({ paths }: Context['config']): void {
  for (const file of manifestsIn(paths.verbs))
    keepIfGood(paths, file, (source) => parseManifest(source, file));
}

function parseManifest(source: string, file: string): Verb[] {
  const { verbs } = parseToml(source, file);
  if (!isObject(verbs))
    throw new LegionError('BadConfig', `${file} has no [verbs.<name>] table, in lower case.`);
  return Object.entries(verbs).map(([name, definition]) => {
    const { shape, required_fields: required = [] } = isObject(definition) ? definition : {};
    const known = SHAPES.find((one) => typeof shape === 'string' && one === shape.toLowerCase());
    if (!known)
      throw new LegionError('BadConfig', `${file}: [verbs.${name}] needs shape = "wake" or "record".`);
    if (!Array.isArray(required) || !required.every((key) => typeof key === 'string')) {
      throw new LegionError(
        'BadConfig',
        `${file}: [verbs.${name}] needs required_fields to be a list of strings.`,
      );
    }
    return { name, wakes: known === 'wake', required };
  });
}
