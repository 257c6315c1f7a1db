import type { AuditRow } from '../../../main/core/audit/list.ts';
import type { Card } from '../../../main/core/work/cards.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Faint, Line, Section, Spacer } from '../../kit/layout.tsx';
import { Ago, Badge, Link, Name } from '../../kit/marks.tsx';
import { actorOf } from '../../kit/names.ts';
import { Notice } from '../../kit/states.tsx';
import styles from './board.module.css';

const MOST_SHOWN = 30;
/** A remote change is also logged as attempted, which would show each one twice. */
const ENDED = 'success,noop,override,rejected,failure';

/** The card's rows of the audit log, newest first. */
export function History({ card }: { card: Card }) {
  const about = { repo: card.repo, target: card.kind === 'issue' ? String(card.number) : card.id };
  const input = { ...about, 'target-type': card.kind, outcome: ENDED, limit: MOST_SHOWN };
  const { data, error } = useQuery('audit.list', input, ['audit_log']);
  return (
    <Section title="History" aside={<Link href={hrefOf('audit', null, about)}>Open in Audit</Link>}>
      <Notice>{error && `Could not load the history. ${error.message}`}</Notice>
      {data?.rows.length === 0 && <Faint>Nothing has been done to it through Legion.</Faint>}
      <div className={styles.history}>
        {data?.rows.map((row) => (
          <Event key={row.id} row={row} />
        ))}
      </div>
      {data?.next && <Faint>Earlier rows are in Audit.</Faint>}
    </Section>
  );
}

function Event({ row: { id, actor, action, outcome, created_at } }: { row: AuditRow }) {
  return (
    <a href={hrefOf('audit', id)}>
      <Line>
        <Name name={actorOf(actor)} plain />
        {action.replaceAll('-', ' ')}
        {outcome !== 'success' && (
          <Badge tone={outcome === 'noop' ? 'neutral' : outcome === 'override' ? 'attention' : 'danger'}>
            {outcome === 'rejected' ? 'refused' : outcome}
          </Badge>
        )}
        <Spacer />
        <Ago at={created_at} />
      </Line>
    </a>
  );
}
