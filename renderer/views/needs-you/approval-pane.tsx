import type { Approval } from '../../../main/core/approvals/approval.ts';
import { TABLES } from '../../host/changes.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { CriteriaList } from '../../kit/criteria.tsx';
import { Card, Faint, Line, Pane, Scroll, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Avatar, Badge, Link, Message, Name } from '../../kit/marks.tsx';
import { Prose } from '../../kit/prose.tsx';
import { Notice } from '../../kit/states.tsx';
import { Decision } from './decision.tsx';
import styles from './needs-you.module.css';
import { WHY } from './why.ts';

export function ApprovalPane({ approval, onSettled }: { approval: Approval; onSettled(): void }) {
  const { id, repo, number, title, criterion, verdict, evidence, why, created_at } = approval;
  const card = `${repo}#${number}`;
  const { data, error } = useQuery('board.card', { id: card }, TABLES.work);
  const issue = data?.kind === 'issue' ? data : undefined;
  const criteria = issue?.inspection.criteria ?? [];
  const others = criteria.filter((other) => other.approval?.id !== id);
  const document = criteria.find((own) => own.approval?.id === id)?.document;

  const bar = (
    <>
      <h2 title={issue?.title ?? title}>{issue?.title ?? title}</h2>
      <Spacer />
      <Link href={hrefOf('board', card)}>{card}</Link>
    </>
  );
  return (
    <Pane label="Criterion to decide" bar={bar}>
      <Scroll>
        <Section
          title="Criterion"
          aside={document && <Link href={hrefOf('documents', document)}>{document}</Link>}
        >
          <p className={styles.criterion}>
            <Message>{criterion}</Message>
          </p>
        </Section>
        <Section title="Verdict and evidence">
          <Card>
            <div className={styles.verdict}>
              <Stack>
                <Line>
                  <Avatar name={repo} size="small" />
                  <Name name={repo} />
                  <Badge tone={verdict === 'pass' ? 'good' : 'attention'}>{verdict}</Badge>
                  <Ago at={created_at} long />
                </Line>
                <Faint>{WHY[why].sentence}</Faint>
              </Stack>
            </div>
            {evidence && <Prose text={evidence} />}
          </Card>
        </Section>
        <Notice>{error && `Could not load the issue. ${error.message}`}</Notice>
        {others.length > 0 && (
          <Section title="Its other criteria">
            <CriteriaList criteria={others} />
          </Section>
        )}
        {issue?.body && (
          <Section title="The issue">
            <Prose text={issue.body} />
          </Section>
        )}
      </Scroll>
      <Decision approval={approval} onSettled={onSettled} />
    </Pane>
  );
}
