import type { Core } from '../operation/context.ts';
import { insertFact } from '../store/facts.ts';
import { type Reflection, selectReflections } from './reflection.ts';
import { card } from './tiers.ts';

/** The other end of a link between a resolved post and the decision it led to. */
export interface DecisionLink {
  role: 'decision' | 'discussion';
  id: string;
  repo: string;
  card: string;
}

const MAX_SHOWN = 5;

export function linkDecision(core: Core, post_id: string, decision_id: string): void {
  const sql = 'SELECT 1 FROM decision_links WHERE post_id = @post_id AND decision_id = @decision_id';
  const link = { post_id, decision_id };
  core.store.write(() => core.store.number(sql, link) || insertFact(core, 'decision_links', link));
}

export function decisionLinks(core: Core, { id }: Reflection): DecisionLink[] {
  const follow = (role: DecisionLink['role'], from: string, to: string) =>
    selectReflections(
      core,
      `WHERE r.id IN (SELECT ${to} FROM decision_links WHERE ${from} = @id) LIMIT ${MAX_SHOWN}`,
      {
        id,
      },
    ).map((other) => ({ role, id: other.id, repo: other.repo, card: card(other.text) }));
  return [...follow('decision', 'post_id', 'decision_id'), ...follow('discussion', 'decision_id', 'post_id')];
}
