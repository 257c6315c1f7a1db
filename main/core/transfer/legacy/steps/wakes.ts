import { parseLine } from '../../../platform/jsonl.ts';
import { ledgerEntry } from '../ledger.ts';
import { insertRow } from '../move.ts';
import { KNOWN, type Step, skipped } from '../step.ts';

const ENDED = ['done', 'failed', 'timeout', 'abandoned'];
const OUTCOMES = ['productive', 'unproductive', 'errored'];

/** Only as history. A live one would make our daemon end a process that is not ours. */
export const wakeAttempts: Step = {
  table: 'wake_attempts',
  key: 'attempt_id',
  time: 'updated_at',
  writes: ['wake_attempts'],
  routine: true,
  begin: (move) => (row) => {
    const [id, state] = [row.text('attempt_id').toLowerCase(), row.text('state').toLowerCase()];
    const { seen, note } = ledgerEntry<true>(move.context, 'wake_attempts', id);
    if (seen || move.hasHad('wake_attempts', id)) return KNOWN;
    if (!ENDED.includes(state)) return skipped('it has not ended');
    const [signals, outcome] = [parseLine(row.maybe('signal_ids') ?? ''), row.maybe('outcome')];
    const spawned_at = row.maybeTime('spawned_at');
    const ended_at =
      row.maybeTime('exited_at') ?? row.maybeTime('exit_observed_at') ?? row.time('updated_at');
    const attempt = {
      ...{ id, state, spawned_at, ended_at, mode: 'pty', depth: 1 },
      agent: move.persona(row.maybe('persona_id') ?? row.text('repo_name')).agent,
      repo: move.repo(row.text('repo_name')),
      signal_ids: JSON.stringify(Array.isArray(signals) ? signals.map(String) : []),
      created_at: row.maybeTime('acquired_at') ?? spawned_at ?? ended_at,
      exit_status: row.maybe('exit_status'),
      outcome: OUTCOMES.includes(outcome ?? '') ? outcome : null,
      detail: 'The Rust Legion ran this wake.',
    };
    return {
      is: 'added',
      write(tx) {
        insertRow(tx, 'wake_attempts', attempt);
        note(tx, true);
      },
    };
  },
};
