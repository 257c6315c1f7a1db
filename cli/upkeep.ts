import type { Config } from '../main/core/platform/config.ts';
import { codeOf, messageOf } from '../main/core/platform/errors.ts';
import { readInstall } from '../main/core/platform/install.ts';
import { needsMending } from '../main/core/setup/launcher.ts';
import { replaceOlderDaemon } from '../main/core/watch/daemon.ts';
import { printNotice } from './output.ts';

/** After a move or an upgrade, the first command to run points the hooks at this install. */
export async function keepLauncherCurrent({ paths }: Config): Promise<void> {
  try {
    const install = readInstall();
    if (needsMending(paths, install)) (await import('../main/core/setup/mend.ts')).mend(paths, install);
  } catch (error) {
    // The store is about to say that the data directory is no folder.
    if (codeOf(error) === 'ENOTDIR') return;
    printNotice(`The hooks' launcher could not be checked: ${messageOf(error)}. Run \`legion doctor\`.`);
  }
}

export function keepDaemonCurrent(config: Config): void {
  try {
    if (replaceOlderDaemon(config)) printNotice('The daemon was of an older Legion, and is being replaced.');
  } catch {
    // Whatever is wrong with the data directory, the command itself is about to say.
  }
}
