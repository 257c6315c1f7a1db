import { plural } from '../../main/core/platform/text.ts';
import { transferOperations as operations } from '../../main/core/transfer/operations.ts';
import type { Call } from '../call.ts';

/** `doctor --restore`, in a file of its own so that `legion mcp`, of the same family, does not load it. */
export async function restoreBackup(call: Call, restore: string): Promise<void> {
  const restored = await call.invoke(operations['backups.restore'], { restore });
  const { backup, previous, reflections } = restored;
  call.show(restored, () =>
    [
      `Restored ${backup.path}, with ${plural(reflections, 'reflection')}.`,
      ...(previous ? [`The store that it replaced is kept as ${previous}`] : []),
    ].join('\n'),
  );
}
