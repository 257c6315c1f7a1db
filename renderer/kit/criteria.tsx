import { CircleCheck, CircleDashed, CircleHelp, CircleX, History, type LucideIcon } from 'lucide-react';
import { useState } from 'react';
import type { CriterionState, Progress } from '../../main/core/gates/progress.ts';
import { hrefOf } from '../host/route.ts';
import { Button } from './controls.tsx';
import styles from './criteria.module.css';
import { Card, Faint } from './layout.tsx';
import { Badge, Link, Message, type Tone } from './marks.tsx';
import { Prose } from './prose.tsx';

const STATES: Record<CriterionState, { label: string; tone: Tone; icon: LucideIcon }> = {
  unjudged: { label: 'no verdict', tone: 'neutral', icon: CircleDashed },
  passed: { label: 'passed', tone: 'good', icon: CircleCheck },
  approved: { label: 'approved', tone: 'good', icon: CircleCheck },
  failed: { label: 'failed', tone: 'danger', icon: CircleX },
  routed: { label: 'needs you', tone: 'attention', icon: CircleHelp },
  rejected: { label: 'rejected', tone: 'danger', icon: CircleX },
  stale: { label: 'out of date', tone: 'neutral', icon: History },
};
const FIRST_SHOWN = 30;

/** An issue's criteria, each with its verdict, its evidence and what the operator said of it. */
export function CriteriaList({ criteria }: { criteria: readonly Progress[] }) {
  const [whole, setWhole] = useState(false);
  const shown = whole ? criteria : criteria.slice(0, FIRST_SHOWN);
  return (
    <>
      <Card>
        {shown.map((criterion) => (
          <Criterion key={[criterion.document, criterion.id, criterion.approval?.id].join()} {...criterion} />
        ))}
      </Card>
      {shown.length < criteria.length && (
        <Button onClick={() => setWhole(true)}>{`Show all ${criteria.length}`}</Button>
      )}
    </>
  );
}

function Criterion({ text, state, evidence, approval }: Progress) {
  const { label, tone, icon: Icon } = STATES[state];
  const isDecided = state === 'approved' || state === 'rejected';
  return (
    <article className={styles.criterion} data-tone={tone}>
      <Icon />
      <div>
        <span>
          <Message>{text}</Message>
        </span>
        {evidence && (
          <div className={styles.evidence}>
            <Prose text={evidence} />
          </div>
        )}
        {isDecided && approval?.reason && <Faint>{`You: ${approval.reason}`}</Faint>}
      </div>
      {state === 'routed' && approval ? (
        <Link href={hrefOf('needs-you', approval.id)}>Decide</Link>
      ) : (
        <Badge tone={tone}>{label}</Badge>
      )}
    </article>
  );
}
