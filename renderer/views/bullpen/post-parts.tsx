import { ArrowRight, Check, Flag } from 'lucide-react';
import type { Post } from '../../../main/core/team/post.ts';
import { Badge, Name } from '../../kit/marks.tsx';
import { OPERATOR } from '../../kit/names.ts';
import styles from './bullpen.module.css';

/** Who wrote a post and, for a signal, to whom. */
export function Address({ post: { repo, recipient }, plain }: { post: Post; plain?: boolean }) {
  return (
    <span className={styles.address}>
      <Name name={repo} plain={plain} />
      {recipient && (
        <>
          <ArrowRight role="img" aria-label="to" />
          <Name name={recipient} plain={plain} />
        </>
      )}
    </span>
  );
}

export const needsOperator = (post: Post) => post.unanswered && post.recipient === OPERATOR;

/** What kind of post it is and where it stands. `brief` keeps to one badge, for a row. */
export function PostBadges({ post, brief }: { post: Post; brief?: boolean }) {
  const standing = standingOf(post);
  const tone = needsOperator(post) ? 'attention' : post.unanswered ? 'accent' : 'neutral';
  const isDone = standing === 'resolved' || standing === 'answered';
  const kind = post.verb ?? (post.domain === 'checkpoint' ? 'checkpoint' : null);
  if (brief) {
    const icon = isDone ? Check : kind === 'checkpoint' ? Flag : undefined;
    return (
      (kind ?? standing) && (
        <Badge tone={tone} icon={icon} title={standing ?? undefined}>
          {kind ?? standing}
        </Badge>
      )
    );
  }
  return (
    <>
      {kind && <Badge icon={kind === 'checkpoint' ? Flag : undefined}>{kind}</Badge>}
      {post.status && <Badge title="Status">{post.status}</Badge>}
      {standing && (
        <Badge tone={isDone ? 'good' : tone} icon={isDone ? Check : undefined}>
          {standing}
        </Badge>
      )}
    </>
  );
}

function standingOf(post: Post): string | null {
  if (post.resolved) return 'resolved';
  if (post.unanswered) return post.recipient === OPERATOR ? 'needs you' : 'unanswered';
  if (post.archived_at) return 'archived';
  if (post.expires_at && Date.parse(post.expires_at) <= Date.now()) return 'expired';
  return post.kind === 'ask' ? 'answered' : null;
}
