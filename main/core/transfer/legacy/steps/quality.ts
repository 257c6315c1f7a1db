import { severityOf } from '../../../quality/raised.ts';
import type { Params } from '../../../store/store.ts';
import { gateRepos } from '../gate-repos.ts';
import { derivedId, insertRow, type Move } from '../move.ts';
import { unfit } from '../row.ts';
import { type Decision, KNOWN, type Step } from '../step.ts';
import { IMPORTED_ACTOR as actor, asObject } from './audit.ts';

interface Fact {
  table: string;
  id: string;
  created_at: string;
  columns(): Params;
}

/** One row there is up to two here: itself, and what became of it, which a later run may bring. */
function decide(move: Move, own: Fact, fate: Fact | null): Decision {
  const fresh = [fate ?? [], own].flat().filter(({ table, id }) => !move.hasHad(table, id));
  if (fresh.length === 0) return KNOWN;
  const rows = fresh.map(({ table, id, created_at, columns }) => ({
    table,
    row: { ...move.provenance(id, created_at), ...columns() },
  }));
  return {
    is: fresh.includes(own) ? 'added' : 'updated',
    write(tx) {
      for (const { table, row } of rows) insertRow(tx, table, row);
    },
  };
}

/**
 * A verify row gets no subject, so it is history and opens no close gate: its verdicts were matched to
 * criteria by count alone, and nothing says whether a close has spent it.
 */
export const qualityGates: Step = {
  table: 'quality_gates',
  key: 'id',
  time: 'created_at',
  writes: ['gates', 'gate_voids'],
  begin(move) {
    const repoOf = gateRepos(move);
    return (row) => {
      const [id, created_at] = [row.text('id').toLowerCase(), row.time('created_at')];
      const result = row.text('result').toLowerCase();
      if (result !== 'clean' && result !== 'issues') throw unfit('its result is neither clean nor issues');
      const [voided_at, details] = [row.maybeTime('voided_at', created_at), row.maybe('details')];
      const superseded_by = row.maybe('superseded_by')?.toLowerCase() ?? null;
      const gate = () => ({
        ...{ repo: repoOf(row), skill: row.text('skill').toLowerCase(), result, actor },
        ...{ branch: row.maybe('branch'), commit_hash: row.maybe('commit_hash'), base: row.maybe('base') },
        provenance: row.maybe('provenance')?.toLowerCase() === 'validated' ? 'validated' : 'asserted',
        findings_count: row.maybeInteger('findings_count') ?? 0,
        details: details ? move.maskJson(asObject(details)) : '{}',
      });
      if (row.maybe('skill')?.toLowerCase().startsWith('legion-verify:') && !move.hasHad('gates', id))
        move.notes.add(
          'Verify results come in as history, and let no issue close. Verify open issues again.',
        );
      const reason = () => move.mask(row.maybe('void_reason') ?? 'No reason was given.');
      return decide(
        move,
        { table: 'gates', id, created_at, columns: gate },
        voided_at === null
          ? null
          : {
              table: 'gate_voids',
              id: derivedId(created_at, 'void', id, superseded_by ?? ''),
              created_at: voided_at,
              columns: () => ({ gate_id: id, actor, superseded_by, reason: reason() }),
            },
      );
    };
  },
};

export const qualityFindings: Step = {
  table: 'quality_gate_findings',
  key: 'id',
  time: 'created_at',
  writes: ['findings', 'finding_outcomes'],
  begin(move) {
    const repoOf = gateRepos(move);
    return (row) => {
      const [id, created_at] = [row.text('id').toLowerCase(), row.time('created_at')];
      const [gate_id, status] = [row.text('gate_id').toLowerCase(), row.maybe('status')?.toLowerCase()];
      const finding = () => ({
        ...{ gate_id, branch: row.text('branch'), skill: row.text('skill').toLowerCase() },
        ...{
          origin_commit: row.text('origin_commit'),
          file: row.text('file'),
          line: row.maybeInteger('line'),
        },
        repo:
          move.context.store.column<string>('SELECT repo FROM gates WHERE id = @gate_id', { gate_id })[0] ??
          repoOf(row),
        severity: severityOf(row.maybe('severity')?.toLowerCase()),
        summary: move.mask(row.text('summary')),
      });
      const reason = row.maybe('disposition_reason');
      return decide(
        move,
        { table: 'findings', id, created_at, columns: finding },
        status === 'resolved' || status === 'dispositioned'
          ? {
              table: 'finding_outcomes',
              id: derivedId(created_at, 'outcome', id),
              created_at: row.maybeTime('updated_at') ?? created_at,
              columns: () => ({
                ...{ finding_id: id, status, actor, commit_hash: row.maybe('resolved_by_commit') },
                reason: reason && move.mask(reason),
              }),
            }
          : null,
      );
    };
  },
};
