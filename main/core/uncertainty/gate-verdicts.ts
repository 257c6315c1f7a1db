import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import type { Model } from './model.ts';
import { fieldsOf } from './payload.ts';
import { isUnsettled, type Prediction, predictionsAbout, SURFACE, selectPredictions } from './prediction.ts';
import { eventOutcome, recordOutcome, recordPrediction, retire } from './record.ts';
import type { WitnessGateInput } from './schemas.ts';
import { recordWord, takesWord, whyClosed } from './witness.ts';

// A quality gate's verdict as a prediction. Without a claim it is a fixed figure for "the diff is clean".
// With one it is that claim, for "the verdict is right", so that too much certainty reads as such on either verdict.

type Result = 'clean' | 'issues';

export interface GateVerdict {
  /** Of the gate's row. */
  id: string;
  repo: string;
  skill: string;
  commit: string;
  result: Result;
}

type GateKey = Pick<GateVerdict, 'repo' | 'skill' | 'commit'>;

const CHANCE_OF_CLEAN = { clean: 0.95, issues: 0.05 };

function predictionsOf(core: Core, { repo, skill, commit }: GateKey): Prediction[] {
  return predictionsAbout(core, SURFACE.gate, `${skill}:${commit}`).filter(
    (one) => one.repo === null || one.repo === repo,
  );
}

export function predictVerdict(context: Context, gate: GateVerdict, model: Model, claimed?: number): void {
  const { id, repo, skill, commit, result } = gate;
  // Otherwise running a skill again would hide what its first run missed.
  if (result === 'issues') witnessByReview(context, gate, result);
  retire(context, predictionsOf(context, gate), 'A later verdict on the commit took its place');
  const predicts = claimed === undefined ? 'clean' : 'verdict';
  const about = `${skill} on ${commit.slice(0, 8)}: ${result}`;
  recordPrediction(context, {
    ...{ repo, surface: SURFACE.gate, ...model },
    feature_key: `gate.${skill}`,
    input_fingerprint: `${skill}:${commit}`,
    claimed_confidence: claimed ?? CHANCE_OF_CLEAN[result],
    basis: claimed === undefined ? 'verdict' : 'claimed',
    prediction_payload: JSON.stringify({ about, gate: id, result, predicts }),
  });
}

/** A review bears out or refutes an earlier clean verdict. It says nothing of one that found issues. */
export function witnessByReview(core: Core, earlier: GateKey, review: Result): void {
  const about = review === 'clean' ? 'The review was clean' : 'A later run found issues';
  for (const prediction of predictionsOf(core, earlier)) {
    if (!isUnsettled(prediction) || resultOf(prediction) !== 'clean') continue;
    const { label, correctness } = judge(prediction, review === 'clean');
    recordOutcome(core, prediction, eventOutcome(label, correctness, about));
  }
}

export function retireVerdict(core: Core, gate: GateKey & { id: string }): void {
  const own = predictionsOf(core, gate).filter((one) => fieldsOf(one.prediction_payload).gate === gate.id);
  retire(core, own, 'The gate was voided');
}

export interface GateWitnessed {
  id: string;
  skill: string;
  commit: string;
  correct: boolean;
}

export function witnessGate(context: Context, { skill, commit, ...input }: WitnessGateInput): GateWitnessed {
  const correct = input.correct === 'true';
  return context.store.write(() => {
    const prediction = openPrediction(context, skill, commit, input.overrule);
    const payload = JSON.stringify({ about: `The verdict was ${correct ? 'right' : 'wrong'}`, correct });
    recordWord(context, prediction, { ...judge(prediction, correct), payload });
    return {
      id: prediction.id,
      skill,
      commit: prediction.input_fingerprint.slice(skill.length + 1),
      correct,
    };
  });
}

function openPrediction(context: Context, skill: string, commit: string, overrule?: boolean): Prediction {
  const found = selectPredictions(
    context,
    `WHERE input_fingerprint >= @start AND input_fingerprint < @start || '~' AND p.surface = @surface
     ORDER BY p.hlc DESC, p.id DESC`,
    { start: `${skill}:${commit}`, surface: SURFACE.gate },
  );
  const fingerprints = [...new Set(found.map(({ input_fingerprint }) => input_fingerprint))];
  if (fingerprints.length > 1) {
    const candidates = fingerprints.slice(0, 10).join('\n  ');
    throw new LegionError('AmbiguousId', `"${commit}" is ambiguous. Give more of the hash:\n  ${candidates}`);
  }
  const open = found.find((one) => takesWord(context, one, overrule));
  if (open) return open;
  const cause = found[0] ? `The last one ${whyClosed(found[0])}` : 'None was recorded';
  throw new LegionError(
    found[0] ? 'Refused' : 'NotFound',
    `No emitted ${SURFACE.gate} prediction matches ${cut(skill, 60)} on ${cut(commit, 64)}. ${cause}. \`legion quality-gate list\` shows the verdicts.`,
  );
}

/** One that was imported or emitted by hand may not name its verdict, which its confidence then shows. */
function resultOf({ prediction_payload, claimed_confidence }: Prediction): Result {
  const { result } = fieldsOf(prediction_payload);
  if (result === 'clean' || result === 'issues') return result;
  return claimed_confidence >= 0.5 ? 'clean' : 'issues';
}

function judge(prediction: Prediction, wasRight: boolean) {
  const isClean = (resultOf(prediction) === 'clean') === wasRight;
  const cameTrue = fieldsOf(prediction.prediction_payload).predicts === 'verdict' ? wasRight : isClean;
  return { label: isClean ? 'shipped' : 'escalated', correctness: Number(cameTrue) } as const;
}
