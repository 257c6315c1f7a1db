import type { Core } from '../operation/context.ts';
import { wholeId } from '../store/by-prefix.ts';
import type { Params } from '../store/store.ts';
import type { GateProvenance, GateResult } from './standing.ts';

export interface GateRow {
  id: string;
  repo: string;
  /** Null for a verify outside git. */
  branch: string | null;
  commit_hash: string | null;
  skill: string;
  result: GateResult;
  findings_count: number;
  /** JSON text. */
  details: string;
  provenance: GateProvenance;
  base: string | null;
  actor: string;
  voided_at: string | null;
  void_reason: string | null;
  voided_by: string | null;
  superseded_by: string | null;
  created_at: string;
}

/** `rest` is SQL from code, over the gate `g`. The first void gives the reason, and the last link counts. */
export function selectGates({ store }: Core, rest: string, params: Params): GateRow[] {
  return store.all<GateRow>(
    `SELECT g.id, g.repo, g.branch, g.commit_hash, g.skill, g.result, g.findings_count, g.details, g.provenance,
       g.base, g.actor, v.created_at AS voided_at, v.reason AS void_reason, v.actor AS voided_by,
       (SELECT superseded_by FROM gate_voids WHERE gate_id = g.id AND superseded_by NOT NULL ORDER BY hlc DESC, id DESC)
         AS superseded_by, g.created_at
     FROM gates g LEFT JOIN gate_voids v
       ON v.seq = (SELECT seq FROM gate_voids WHERE gate_id = g.id ORDER BY hlc, id LIMIT 1)
     ${rest}`,
    params,
  );
}

/** By its id, or a prefix that only it has. */
export function gateById(core: Core, given: string): GateRow {
  const id = wholeId(
    core.store,
    { table: 'gates', noun: 'gate', listing: 'legion quality-gate list' },
    given,
  );
  return selectGates(core, 'WHERE g.id = @id', { id })[0] as GateRow;
}
