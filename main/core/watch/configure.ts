import { isSameName } from '../agents/names.ts';
import { withValue } from '../agents/watch-edit.ts';
import { LIMITS, type Limit } from '../agents/watch-limits.ts';
import { parseWatchSettings, readWatchSettings, type WatchSettings } from '../agents/watch-settings.ts';
import { recordAudit, requireOperator } from '../audit/record.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { readTextIfExists, writeAtomically } from '../platform/files.ts';
import { cut } from '../platform/text.ts';
import type { ConfigureInput } from './schemas.ts';

export interface ShownSettings extends WatchSettings {
  file: string;
  /** Each limit's default, range and meaning. */
  ranges: Record<keyof typeof LIMITS, Limit>;
}

export function showSettings({ config }: Core): ShownSettings {
  return { ...readWatchSettings(config), file: config.paths.watchToml, ranges: LIMITS };
}

/** Sets keys in watch.toml, all or none, and keeps the rest of the file. Null takes a key out. */
export function configure(context: Context, { repo, values }: ConfigureInput): ShownSettings {
  requireOperator(context, 'configure-wakes', 'change how agents are woken');
  const { store, config } = context;
  const file = config.paths.watchToml;
  // The store's write lock also keeps two processes from editing watch.toml at once.
  store.write((tx) => {
    const source = readTextIfExists(file) ?? '';
    const before = parseWatchSettings(source, config);
    const index = repo === undefined ? null : before.repos.findIndex(({ name }) => isSameName(name, repo));
    if (index === -1)
      throw new LegionError(
        'NotFound',
        `"${cut(repo ?? '', 100)}" is not in watch.toml. Add it with \`legion watch add\`.`,
      );
    const stray = index === null ? undefined : Object.keys(values).find((key) => !(key in before.launch));
    if (stray) throw new LegionError('Usage', `${stray} holds for every repo. Leave out --repo.`);

    const edited = Object.entries(values).reduce(
      (text, [key, value]) => withValue(text, index, key, value),
      source,
    );
    if (edited === source) return;
    const target = repo ?? 'all';
    recordAudit(context, {
      ...{
        agent: target,
        action: 'configure-wakes',
        targetType: 'wake',
        targetRef: target,
        outcome: 'success',
      },
      // A command line can hold a secret.
      details: { ...values, ...(values.agent_command && { agent_command: 'changed' }) },
    });
    tx.changed('watch.toml', target);
    writeAtomically(file, edited);
  });
  return showSettings(context);
}
