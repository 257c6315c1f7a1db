import type { Core } from '../operation/context.ts';
import { wholeId } from '../store/by-prefix.ts';
import type { Params } from '../store/store.ts';

export const STATES = ['emitted', 'witnessed', 'calibrated', 'orphaned', 'retired'] as const;
export type State = (typeof STATES)[number];

export const LABELS = ['shipped', 'scoped-down', 'escalated', 'abandoned'] as const;
export type Label = (typeof LABELS)[number];

/**
 * Where a confidence came from. `claimed`: somebody gave that number. `verdict`: the fixed figure that stands
 * for a gate's verdict. `placeholder`: the 0.5 that the Rust Legion gave every task, which no chart counts unasked.
 */
export const BASES = ['claimed', 'verdict', 'placeholder'] as const;
export type Basis = (typeof BASES)[number];

/**
 * `own`: the word of the agent that predicted, which any other record outranks. `reversal`: a later event showed
 * that the witness was wrong. `retirement`: the prediction no longer applies.
 */
export const WITNESS_KINDS = ['witness', 'own', 'reversal', 'retirement'] as const;
export type WitnessKind = (typeof WITNESS_KINDS)[number];

export const SURFACE = { task: 'legion.task', verify: 'legion.verify', gate: 'legion.gate' } as const;
export const UNKNOWN = 'unknown';
export const ORPHAN_TTL_DAYS = 30;

/** A prediction, with the record of its outcome that counts. Payloads are JSON text. */
export interface Prediction {
  id: string;
  surface: string;
  feature_key: string;
  input_fingerprint: string;
  model: string;
  model_version: string;
  claimed_confidence: number;
  basis: Basis;
  repo: string | null;
  agent: string | null;
  prediction_payload: string;
  state: State;
  created_at: string;
  orphan_after: string | null;
  outcome_label: Label | null;
  outcome_correctness: number | null;
  outcome_payload: string | null;
  witness_kind: WitnessKind | null;
  /** Null when an event witnessed it. */
  witnessed_by: string | null;
  witnessed_at: string | null;
}

const COLUMNS = `p.id, p.surface, feature_key, input_fingerprint, p.model, p.model_version, claimed_confidence,
  p.basis, p.repo, p.agent, prediction_payload, state, p.created_at, p.orphan_after, outcome_label,
  outcome_correctness, outcome_payload, w.kind AS witness_kind, w.actor AS witnessed_by, w.created_at AS witnessed_at`;

/** The predictions that `clauses` (WHERE onwards, over `p` and their states `s`) select. */
export function selectPredictions({ store }: Core, clauses: string, params: Params): Prediction[] {
  return store.all<Prediction>(
    `SELECT ${COLUMNS} FROM predictions p CROSS JOIN prediction_states s ON s.id = p.id
     LEFT JOIN witnesses w ON w.id = s.witness_id ${clauses}`,
    params,
  );
}

export function requirePrediction(core: Core, given: string): Prediction {
  const lookup = { table: 'predictions', noun: 'prediction', listing: 'legion uncertainty list' };
  const id = wholeId(core.store, lookup, given);
  return selectPredictions(core, 'WHERE p.id = @id', { id })[0] as Prediction;
}

/** What was predicted of one thing, newest first. */
export function predictionsAbout(core: Core, surface: string, fingerprint: string): Prediction[] {
  return selectPredictions(
    core,
    'WHERE input_fingerprint = @fingerprint AND p.surface = @surface ORDER BY p.hlc DESC, p.id DESC',
    { surface, fingerprint },
  );
}

export const isOpen = ({ state }: Prediction) => state === 'emitted';

/** An agent's own word does not shut out what really happens. */
export const isUnsettled = (one: Prediction) => isOpen(one) || one.witness_kind === 'own';
