import type { Config } from '../main/core/platform/config.ts';
import { codeOf, messageOf } from '../main/core/platform/errors.ts';
import { readInstall } from '../main/core/platform/install.ts';
import { needsMending } from '../main/core/setup/launcher.ts';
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
