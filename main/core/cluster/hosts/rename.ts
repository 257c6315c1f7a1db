import { hostName } from '../../agents/hosts.ts';
import type { Core } from '../../operation/context.ts';
import { NO_ROW } from '../../store/outbox.ts';
import { NOT_SYNCED } from '../../usage/rate-limits.ts';
import { changePeers } from './records.ts';

/**
 * Runs `work`, and takes this machine's samples along if that gives it another name. Left behind, they would
 * pass for another host's, and no longer say that this one's quota is spent.
 */
export function followingOwnName(core: Core, work: () => void): void {
  core.store.write((tx) => {
    const old = hostName(core.config);
    // A peer gains or loses the suffix of a namesake.
    changePeers(core, work);
    const names = { old, name: hostName(core.config) };
    if (names.name === old) return;
    tx.run('UPDATE OR REPLACE health_samples SET hostname = @name WHERE hostname = @old', names);
    // One tick keeps their order, and beats the copies on other machines.
    const rename = (table: string) =>
      core.store.column<string>(
        `UPDATE ${table} SET hostname = @name, hlc = hlc + 1 WHERE hostname = @old AND ${NOT_SYNCED} RETURNING id`,
        names,
      );
    for (const id of rename('rate_limit_samples')) tx.changed('rate_limit_samples', id);
    // Few of these were ever sent, and nothing elsewhere goes by their name.
    if (rename('usage_samples').length > 0) tx.changed('usage_samples', NO_ROW);
  });
}
