import { dialog, type MenuItemConstructorOptions } from 'electron';
import type { CoreThread } from './core-thread.ts';

/** The menu's way to put `legion` on the operator's PATH. */
export function commandItem(core: CoreThread): MenuItemConstructorOptions {
  return {
    label: 'Install command line tool',
    async click() {
      const reply = await core.call('setup.installCli', {});
      const outcome = reply.ok
        ? ({
            type: reply.value.advice ? 'warning' : 'info',
            message: `Installed ${reply.value.file}`,
            detail: reply.value.advice ?? 'Try "legion status" in a terminal.',
          } as const)
        : ({ type: 'error', message: 'Nothing was installed.', detail: reply.error.message } as const);
      await dialog.showMessageBox({ title: 'Legion', ...outcome });
    },
  };
}
