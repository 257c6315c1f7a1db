import path from 'node:path';
import type { Core } from '../operation/context.ts';
import { toFailure } from '../platform/errors.ts';
import { type Install, readInstall } from '../platform/install.ts';
import type { Paths } from '../platform/paths.ts';
import { isLauncherIntact, recordedInstall } from './launcher.ts';
import { isPluginCurrent } from './plugin.ts';
import { connectedMarketplace, isEnabled, openSettings, rivalPlugins } from './settings.ts';

/** How Claude Code stands to this data directory. */
export type Connection =
  | { state: 'connected' | 'absent' }
  /** `force` says whether only `init --force` mends it. */
  | { state: 'broken'; problem: string; fix: string; force: boolean };

export interface About extends Install {
  data_dir: string;
  claude_config: string;
  connection: Connection;
}

export function about({ config: { paths } }: Core): About {
  return {
    ...readInstall(),
    data_dir: paths.data,
    claude_config: paths.claudeConfig,
    connection: connectionOf(paths),
  };
}

export function connectionOf(paths: Paths): Connection {
  const broken = (problem: string, fix = 'Run `legion init`.', force = false) => ({
    state: 'broken' as const,
    problem,
    fix,
    force,
  });
  try {
    const settings = openSettings(paths);
    const marketplace = connectedMarketplace(settings);
    if (marketplace === null) return { state: 'absent' };
    if (marketplace !== paths.marketplace) {
      const fix =
        'Set LEGION_DATA_DIR to that folder, or switch Claude Code to this one with `legion init --force`.';
      return broken(`Claude Code uses other Legion data, in ${path.dirname(marketplace)}.`, fix, true);
    }
    if (!isEnabled(settings)) return broken('The plugin is switched off.');
    if (settings.get(['disableAllHooks']) === true) {
      return broken('All hooks are switched off.', `Remove "disableAllHooks" from ${settings.file}.`);
    }
    const [rival] = rivalPlugins(settings);
    if (rival) return broken(`The plugin ${rival} is on as well, so hooks fire twice.`);
    const recorded = recordedInstall(paths);
    if (!recorded || !isLauncherIntact(paths, recorded))
      return broken('The launcher that hooks start is missing or points nowhere.');
    if (!isPluginCurrent(paths, recorded))
      return broken("Some of the plugin's files are missing or altered.");
    return { state: 'connected' };
  } catch (error) {
    return broken(toFailure(error).message, 'Mend that, then run `legion init`.');
  }
}
