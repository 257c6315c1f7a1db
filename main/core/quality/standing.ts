import type { Core } from '../operation/context.ts';

export const SIMPLIFY = 'legion-simplify';
export const PR_WRITE = 'legion-pr-write';
export const REVIEW = 'legion-review';

export type GateResult = 'clean' | 'issues';
/** `validated`: earned through a validator. `asserted`: reported by whoever ran the skill. */
export type GateProvenance = 'validated' | 'asserted';

export interface GateKey {
  repo: string;
  /** The whole hash. */
  commit: string;
  skill: string;
}

export type GateStanding =
  | { state: GateResult; provenance: GateProvenance; id: string }
  | { state: 'absent'; provenance: null; id: null };

/** Where a commit stands with one skill: its newest row that was not voided. */
export function gateStanding({ store }: Core, { repo, commit, skill }: GateKey): GateStanding {
  const live = store.get<GateStanding>(
    `SELECT result AS state, provenance, id FROM live_gates
     WHERE repo = @repo AND commit_hash = @commit AND skill = @skill ORDER BY hlc DESC, id DESC LIMIT 1`,
    { repo, commit, skill },
  );
  return live ?? { state: 'absent', provenance: null, id: null };
}

/** A clean verdict of these skills can only be earned, never reported. */
export function hasValidator(skill: string): boolean {
  return skill === SIMPLIFY || skill === PR_WRITE;
}

/** Whether the standing lets work through. An imported row can claim a verdict that no validator gave. */
export function isPassing(skill: string, { state, provenance }: GateStanding): boolean {
  return state === 'clean' && (provenance === 'validated' || !hasValidator(skill));
}

/** Verify rows are named `legion-verify:issue-<repo>#<n>`. */
export const VERIFY = 'legion-verify';

export function isVerifySkill(skill: string): boolean {
  return skill === VERIFY || skill.startsWith(`${VERIFY}:`);
}
