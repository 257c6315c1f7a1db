import fs from 'node:fs';
import { type LinkStatus, readLinkStatus } from '../cluster/link/status.ts';
import type { Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { plural, shellWord } from '../platform/text.ts';
import { type Finding, fail, ok, unlessBroken, warn } from './finding.ts';

const SEE_STATUS = '`legion cluster status` shows more.';

/** From what the resident process has recorded, so that a server that is down does not hold the doctor up. */
export function checkSync(core: Core): Finding {
  const status = unlessBroken(() => readLinkStatus(core));
  if (!status) return ok('Sync is checked once the store can be read');
  const file = core.config.paths.clusterToml;
  if (status.problem)
    return fail(status.problem, 'Until then nothing travels. `legion cluster disable` turns sync off.');
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode ?? 0;
  if (process.platform !== 'win32' && mode & 0o077)
    return warn(`Other users can read the cluster key in ${file}`, `Run \`chmod 600 ${shellWord(file)}\`.`);
  return status.state === 'off' ? ok('Sync is off') : judge(status, stamp(core.clock(), -DAY));
}

function judge(
  { state, server, replicating, unsent, last_error, refusals }: LinkStatus,
  since: string,
): Finding {
  if (state === 'stopped')
    return warn(
      'Sync is on, and no daemon or app runs to do it.',
      'Run `legion daemon-spawn`, or open the app.',
    );
  if (!replicating) return warn(last_error?.message ?? 'Sync has not reached the server yet.', SEE_STATUS);
  // A damaged message is sent again by its owner. The other causes last until someone mends them.
  const refusal = refusals.find(({ kind, last_at }) => kind !== 'tampered' || last_at > since);
  if (refusal)
    return warn(`Refused ${plural(refusal.count, 'message')} from node ${refusal.node}.`, refusal.reason);
  return ok(`Syncing through ${server}, with ${plural(unsent, 'change')} to send`);
}
