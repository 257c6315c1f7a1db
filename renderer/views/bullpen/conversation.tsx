import { BookOpen, Code } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { Post } from '../../../main/core/team/post.ts';
import { go } from '../../host/location.ts';
import { hrefOf } from '../../host/route.ts';
import { Button } from '../../kit/controls.tsx';
import { Line, Scroll } from '../../kit/layout.tsx';
import { Ago, Avatar, Badge } from '../../kit/marks.tsx';
import { OPERATOR } from '../../kit/names.ts';
import { noteOf } from '../../kit/posts.ts';
import { Prose } from '../../kit/prose.tsx';
import styles from './bullpen.module.css';
import { Address, needsOperator, PostBadges } from './post-parts.tsx';

/** Within this many pixels of the end, the reader is following along. */
const NEAR_END = 40;
/** Details beyond these bounds are still in the stored text. */
const MOST_DETAILS = 30;
const DETAIL_LENGTH = 500;

const isNearEnd = ({ scrollHeight, scrollTop, clientHeight }: Element) =>
  scrollHeight - scrollTop - clientHeight < NEAR_END;

interface ConversationProps {
  posts: readonly Post[];
  onEarlier: (() => void) | undefined;
  /** Comes after the posts. */
  children?: ReactNode;
}

/** Posts, oldest first. It opens at the newest, and follows new ones unless the reader has scrolled away. */
export function Conversation({ posts, onEarlier, children }: ConversationProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const newest = posts.at(-1)?.id;
  const isOwn = posts.at(-1)?.repo === OPERATOR;
  useLayoutEffect(() => {
    if (!newest || !scroller.current || !(isFollowing.current || isOwn)) return;
    scroller.current.querySelector('article:last-of-type')?.scrollIntoView();
    isFollowing.current = isNearEnd(scroller.current);
  }, [newest, isOwn]);
  // A smaller window, or a composer that grows, would push the newest post out of sight.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (isFollowing.current) entry?.target.scrollTo({ top: entry.target.scrollHeight });
    });
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  return (
    <Scroll
      ref={scroller}
      role="log"
      aria-label="Posts"
      onScroll={({ currentTarget }) => {
        isFollowing.current = isNearEnd(currentTarget);
      }}
    >
      {onEarlier && <Button onClick={onEarlier}>Show earlier posts</Button>}
      {posts.map((post) => (
        <PostCard key={post.id} post={post} />
      ))}
      {children}
    </Scroll>
  );
}

function PostCard({ post }: { post: Post }) {
  const [verbatim, setVerbatim] = useState(false);
  // A genuine `resolves` is shown by the ask itself, as answered.
  const details = Object.entries(post.details).filter(([key]) => key !== 'resolves' || !post.resolves);
  return (
    <article className={styles.post} data-needs-operator={needsOperator(post)}>
      <Avatar name={post.repo} />
      <div>
        <header>
          <Address post={post} />
          <PostBadges post={post} />
          <Ago at={post.created_at} long />
          <span className={styles.tools}>
            <Button
              look="quiet"
              icon={Code}
              iconOnly
              aria-pressed={verbatim}
              onClick={() => setVerbatim(!verbatim)}
            >
              Show the stored text
            </Button>
            <Button look="quiet" icon={BookOpen} iconOnly onClick={() => go(hrefOf('memory', post.id))}>
              Open in Memory
            </Button>
          </span>
        </header>
        <Prose text={verbatim ? post.text : noteOf(post)} verbatim={verbatim} />
        {details.length > 0 && (
          <Line wrap>
            {details.slice(0, MOST_DETAILS).map(([key, value]) => (
              <Badge key={key} title={`${key}: ${value}`.slice(0, DETAIL_LENGTH)}>
                {`${key}: ${value}`.slice(0, DETAIL_LENGTH)}
              </Badge>
            ))}
          </Line>
        )}
      </div>
    </article>
  );
}
