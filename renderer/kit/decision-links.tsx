import type { DecisionLink } from '../../main/core/memory/decisions.ts';
import { hrefOf } from '../host/route.ts';
import { previewOf } from './format.ts';
import { Card, Clamp, Line, Section } from './layout.tsx';
import { Name } from './marks.tsx';

const ROLES = [
  { role: 'decision', title: 'Led to this decision', view: 'memory' },
  { role: 'discussion', title: 'Decided in this thread', view: 'bullpen' },
] as const;

/** The other ends of the links between resolved threads and the decisions they led to. */
export function DecisionLinks({ links }: { links: readonly DecisionLink[] }) {
  return ROLES.map(({ role, title, view }) => {
    const ends = links.filter((link) => link.role === role);
    return (
      ends.length > 0 && (
        <Section key={role} title={title}>
          <Card>
            {ends.map(({ id, repo, card }) => (
              <a key={id} href={hrefOf(view, id)}>
                <Line>
                  <Name name={repo} plain />
                </Line>
                <Clamp lines={2}>{previewOf(card)}</Clamp>
              </a>
            ))}
          </Card>
        </Section>
      )
    );
  });
}
