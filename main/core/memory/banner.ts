import { resolveRepo } from '../agents/repos.ts';
import type { Context, Core } from '../operation/context.ts';
import { cutBytes, shellWord } from '../platform/text.ts';
import { IDENTITY, type Reflection, WORKFLOW } from './reflection.ts';
import { fetchMarker } from './render.ts';
import { liveRoots } from './roots.ts';
import type { BannerInput } from './schemas.ts';
import { card, gist } from './tiers.ts';

type BannerDomain = typeof IDENTITY | typeof WORKFLOW;

/** Who an agent is, or how it operates: the live roots of one domain. */
export interface Banner {
  repo: string;
  domain: BannerDomain;
  reflections: (Reflection & { chained: boolean })[];
}

export const BANNER_BYTES = 2048;
/** An entry with less room than this for its text says nothing, so it is dropped and counted. */
const MIN_TEXT_BYTES = 40;

export function whoami(context: Context, { repo, limit }: BannerInput): Banner {
  return readBanner(context, resolveRepo(context, repo), IDENTITY, limit);
}

export function whatami(context: Context, { repo, limit }: BannerInput): Banner {
  return readBanner(context, resolveRepo(context, repo), WORKFLOW, limit);
}

export function readBanner(core: Core, repo: string, domain: BannerDomain, limit: number): Banner {
  const followed = 'SELECT 1 FROM reflections WHERE parent_id = @id AND archived_at IS NULL LIMIT 1';
  const reflections = liveRoots(core, repo, domain, limit).map((root) => ({
    ...root,
    chained: core.store.number(followed, { id: root.id }) === 1,
  }));
  return { repo, domain, reflections };
}

const bytes = (text: string) => Buffer.byteLength(text) + 1;

/** The banner within 2 KB. The first entry always appears; others are dropped from the old end. */
export function renderBanner({ repo, domain, reflections }: Banner): string {
  const [opening, closing] =
    domain === IDENTITY
      ? [`=== WHO YOU ARE -- READ THIS ===\n[Legion] Identity for ${repo}:`, '=== END IDENTITY ===']
      : [
          `=== HOW YOU OPERATE -- READ THIS ===\n[Legion] How ${repo} operates:`,
          '=== END OPERATING CONTRACT ===',
        ];
  const most = Math.min(reflections.length, Math.floor(BANNER_BYTES / MIN_TEXT_BYTES));
  for (let count = most; count > 0; count--) {
    const dropped = reflections.length - count;
    const command = `legion recall --repo ${shellWord(repo)} --domain ${domain} --limit 50`;
    const ending = dropped > 0 ? `- ... and ${dropped} more: \`${command}\`\n${closing}` : closing;
    const entries = shareRoom(reflections.slice(0, count), BANNER_BYTES - bytes(opening) - bytes(ending));
    if (entries) return [opening, ...entries, ending].join('\n');
  }
  return '';
}

/** Short entries take what they need, and the long ones share the rest evenly. */
function shareRoom(roots: Banner['reflections'], total: number): string[] | null {
  const entries = new Map<Reflection, string>();
  let room = total;
  for (const root of roots.toSorted((a, b) => bytes(a.text) - bytes(b.text))) {
    const entry = entryWithin(root, Math.floor(room / (roots.length - entries.size)));
    if (entry === null) return null;
    entries.set(root, entry);
    room -= bytes(entry);
  }
  return roots.map((root) => entries.get(root) ?? '');
}

function entryWithin(root: Banner['reflections'][number], room: number): string | null {
  const chain = root.chained ? `\n  ↳ chain context: legion chain --id ${root.id}` : '';
  const whole = `- ${root.text} (id: ${root.id})${chain}`;
  if (bytes(whole) <= room) return whole;
  const shortened = (text: string) => `- ${text} (id: ${root.id})\n${fetchMarker(root)}${chain}`;
  const textRoom = room - bytes(shortened(''));
  if (textRoom < MIN_TEXT_BYTES) return null;
  const fitting = [gist(root.text), card(root.text)].find((text) => bytes(text) <= textRoom);
  return shortened(fitting ?? cutBytes(root.text, textRoom));
}
