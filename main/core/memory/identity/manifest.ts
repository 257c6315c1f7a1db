import { LegionError } from '../../platform/errors.ts';
import { isObject } from '../../platform/jsonl.ts';
import { parseStrictJson } from '../../platform/strict-json.ts';
import { cut } from '../../platform/text.ts';
import { BANNER_BYTES } from '../banner.ts';

const MAX_LINKS = 200;
/** How an agent works belongs to `whatami`, and this heading is the sign that it has strayed in. */
const STRAY_HEADING = /what i am/i;

/** The texts of a manifest: its root, and then each link of its chain. */
export function parseManifest(source: string): string[] {
  const manifest = parseStrictJson(source.replace(/^\uFEFF/, ''), 'The manifest');
  if (!isObject(manifest)) throw bad('must be an object: {"root": "...", "chain": ["..."]}');
  const { root, chain, ...others } = manifest;
  // A misspelt `chain` would otherwise retire the old links and write none.
  const [stray] = Object.keys(others);
  if (stray !== undefined) throw bad(`has the key "${cut(stray, 60)}". It takes only "root" and "chain"`);
  const links = chain ?? [];
  if (!Array.isArray(links)) throw bad('needs "chain" to be a list of strings');
  if (links.length > MAX_LINKS) throw bad(`has more than ${MAX_LINKS} links. Join some of them`);

  const first = entryOf(root, '"root"');
  const bytes = Buffer.byteLength(first);
  if (bytes > BANNER_BYTES)
    throw bad(
      `has a root of ${bytes} bytes, over the limit of ${BANNER_BYTES}. Move some of it into "chain"`,
    );
  return [first, ...links.map((link, index) => entryOf(link, `entry ${index + 1} of "chain"`))];
}

function entryOf(value: unknown, name: string): string {
  if (typeof value !== 'string' || value.trim() === '')
    throw bad(`needs ${name} to be a string that is not empty`);
  if (STRAY_HEADING.test(value)) {
    throw bad(
      `says "what I am" in ${name}. An identity says who the agent is; reword it, or store that part with \`legion reflect --domain workflow\``,
    );
  }
  return value.trim();
}

function bad(problem: string): LegionError {
  return new LegionError('InvalidInput', `The manifest ${problem}. Nothing was changed.`);
}
