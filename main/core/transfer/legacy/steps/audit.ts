import { hashOf } from '../../../audit/chain.ts';
import { isObject, parseLine } from '../../../platform/jsonl.ts';
import { derivedId, insertRow, type Move } from '../move.ts';
import { KNOWN, type Step } from '../step.ts';

/** The Rust Legion did not record whether a person or an agent acted. */
export const IMPORTED_ACTOR = 'imported';

/** Details are a JSON object here, and were sometimes plain text there. */
export const asObject = (details: string) =>
  isObject(parseLine(details)) ? details : JSON.stringify({ note: details });

/** The stores whose moved-in rows are here: other machines, and this one before a restore. */
const moversOf = ({ context }: Move) =>
  context.store.column<string>('SELECT DISTINCT origin FROM audit_log WHERE actor = @actor COLLATE NOCASE', {
    actor: IMPORTED_ACTOR,
  });

/**
 * Each row joins this store's chain, which vouches for it from the import on. Its id is this store's own, since
 * another machine may put the same row in another chain.
 */
export const auditLog: Step = {
  table: 'audit_log',
  key: 'id',
  time: 'timestamp',
  writes: ['audit_log'],
  begin(move) {
    const movers = moversOf(move);
    return (row) => {
      const [old, time] = [row.text('id').toLowerCase(), row.time('timestamp')];
      const idAt = (origin: string) => derivedId(time, origin, old);
      if (movers.some((origin) => move.hasHad('audit_log', idAt(origin)))) return KNOWN;
      const id = idAt(move.origin);
      const [details, outcome] = [row.maybe('details'), row.text('outcome').toLowerCase()];
      const entry = {
        ...move.provenance(id, time),
        actor: IMPORTED_ACTOR,
        agent: move.repo(row.maybe('agent') ?? 'unknown'),
        action: row.text('action'),
        target_type: row.maybe('target_type') ?? 'unknown',
        target_ref: move.mask(row.maybe('target_ref') ?? '').toWellFormed(),
        task_id: row.maybe('task_id'),
        source_type: row.maybe('source_type') ?? 'unknown',
        details: details && move.maskJson(asObject(details)).toWellFormed(),
        // One word here, so that a forced merge stands out as a forced close does.
        outcome: outcome === 'overridden' ? 'override' : outcome,
      };
      return {
        is: 'added',
        write(tx) {
          const { store } = move.context;
          const [previous = ''] = store.column<string>(
            'SELECT hash FROM audit_log WHERE origin = @origin ORDER BY seq DESC LIMIT 1',
            entry,
          );
          // A refused insert would use up a row number, which reads as a removal.
          if (!store.number('SELECT 1 FROM audit_log WHERE id = @id', { id }))
            insertRow(tx, 'audit_log', { ...entry, hash: hashOf(previous, entry) });
        },
      };
    };
  },
};
