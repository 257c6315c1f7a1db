import { latestOf } from '../gates/records.ts';
import type { Core } from '../operation/context.ts';
import { insertFact } from '../store/facts.ts';

/** An agent's word that it is on an issue. */
export interface Claim {
  repo: string;
  subject: string;
  agent: string;
  session_id: string | null;
  state: 'started' | 'blocked';
  /** Why it is blocked. */
  reason: string | null;
  created_at: string;
}

type Row = Omit<Claim, 'state'> & { state: Claim['state'] | 'released' };

/** The claims that stand on these issues, by key. */
export function claimsOn(core: Core, keys: readonly string[]): Map<string, Claim> {
  const latest = latestOf<Row>(
    core,
    'claims',
    'repo, subject, agent, session_id, state, reason, created_at',
    keys,
  );
  return new Map([...latest].filter((entry): entry is [string, Claim] => entry[1].state !== 'released'));
}

export function claimOn(core: Core, key: string): Claim | undefined {
  return claimsOn(core, [key]).get(key);
}

export function recordClaim(
  core: Core,
  { repo, subject, agent, session_id, state, reason }: Omit<Row, 'created_at'>,
): void {
  insertFact(core, 'claims', { repo, subject, agent, session_id, state, reason });
}

export function endClaim(core: Core, key: string): void {
  const claim = claimOn(core, key);
  if (claim) recordClaim(core, { ...claim, state: 'released', reason: null });
}
