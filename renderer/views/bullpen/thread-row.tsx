import { MessageSquare } from 'lucide-react';
import type { Thread } from '../../../main/core/team/threads.ts';
import { previewOf } from '../../kit/format.ts';
import { Clamp, Line, Spacer } from '../../kit/layout.tsx';
import { Ago, Avatar, Badge, Dot } from '../../kit/marks.tsx';
import { noteOf } from '../../kit/posts.ts';
import styles from './bullpen.module.css';
import { Address, PostBadges } from './post-parts.tsx';

export const THREAD_ROW_HEIGHT = 80;

export function ThreadRow({ thread: { first, last, count, unread } }: { thread: Thread }) {
  return (
    <>
      <Line>
        <Avatar name={first.repo} size="small" />
        <Address post={first} plain />
        <PostBadges post={first} brief />
        <Spacer />
        <Ago at={last.created_at} />
        {unread && <Dot tone="accent" label="Unread" />}
      </Line>
      <div className={styles.preview}>
        <Clamp lines={2}>{previewOf(noteOf(first))}</Clamp>
        {count > 1 && (
          <Badge icon={MessageSquare} title={`${count} posts, the last by ${last.repo}`}>
            {count}
          </Badge>
        )}
      </div>
    </>
  );
}
