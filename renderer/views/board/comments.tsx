import { useRef, useState } from 'react';
import type { IssueCard } from '../../../main/core/work/cards.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, TextArea } from '../../kit/controls.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { isSendKey, useKeys } from '../../kit/keys.ts';
import { Card, Faint, Line, Section, Stack } from '../../kit/layout.tsx';
import { Ago, Name } from '../../kit/marks.tsx';
import { actorOf } from '../../kit/names.ts';
import { Prose } from '../../kit/prose.tsx';
import { Notice } from '../../kit/states.tsx';
import styles from './board.module.css';

const PAGE = 20;

/** These are read from the source itself, so they can fail while the rest of the card is shown. */
export function Comments({ issue: { id, repo, number } }: { issue: IssueCard }) {
  const { data, error } = useQuery('issues.comments', { repo, number }, [
    'issue_comments',
    'mirrored_issues',
    'source_states',
  ]);
  const [limit, setLimit] = useState(PAGE);
  const [body, setBody] = useDraft(`comment ${id}`);
  const action = useAction('inline');
  const input = useRef<HTMLTextAreaElement>(null);
  useKeys({ r: () => input.current?.focus() });
  const comments = data?.map((comment, place) => ({ ...comment, place })) ?? [];

  const isBlank = body.trim() === '';
  async function send() {
    if (!isBlank && (await action.run('issues.comment', { repo, number, body }))) setBody('');
  }

  return (
    <Section title="Comments" aside={!data && !error && <Faint>Loading…</Faint>}>
      <Notice>{error && `Could not load the comments. ${error.message}`}</Notice>
      {comments.length > limit && (
        <Button onClick={() => setLimit(limit + PAGE)}>Show earlier comments</Button>
      )}
      {comments.length > 0 && (
        <Card>
          {comments.slice(-limit).map(({ place, author, body, created_at }) => (
            <Stack key={place}>
              <Line>
                <Name name={actorOf(author)} plain />
                <Ago at={created_at} long />
              </Line>
              <Prose text={body} />
            </Stack>
          ))}
        </Card>
      )}
      <Notice>{action.error}</Notice>
      <div className={styles.comment}>
        <TextArea
          ref={input}
          aria-label="Comment"
          placeholder="Leave a comment…"
          readOnly={action.busy}
          value={body}
          onChange={(event) => setBody(event.target.value)}
          onKeyDown={(event) => isSendKey(event) && send()}
        />
        <Button aria-disabled={isBlank || action.busy} onClick={send}>
          Comment
        </Button>
      </div>
    </Section>
  );
}
