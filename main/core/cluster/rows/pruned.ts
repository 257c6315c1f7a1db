import type { Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import { POSTS, UNEXPIRED } from '../../team/post.ts';
import type { Row, TableName } from '../../transfer/format/tables.ts';

const IS_OLD = 'SELECT @sampled_at < samples_from FROM origin';

const PRUNED: Partial<Record<TableName, string>> = {
  usage_samples: IS_OLD,
  // A host's newest is kept at any age.
  rate_limit_samples: `${IS_OLD} WHERE @hlc < (SELECT max(hlc) FROM rate_limit_samples WHERE hostname = @hostname AND origin = @origin)`,
  wake_marks: `SELECT NOT ${UNEXPIRED} FROM ${POSTS} WHERE p.seq = (SELECT seq FROM reflections WHERE id = @signal_id)`,
};

/** Whether this machine has pruned such a row, or would. The server's copy must not bring it back. */
export function isPruned({ store, clock }: Core, table: TableName, row: Row): boolean {
  const sql = PRUNED[table];
  return sql !== undefined && store.number(sql, { ...row, now: stamp(clock()) }) === 1;
}
