import { Check, MessageCircle } from 'lucide-react';
import { useState } from 'react';
import type { Post } from '../../../main/core/team/post.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { DecisionLinks } from '../../kit/decision-links.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { plural } from '../../kit/format.ts';
import { Faint, Pane, Spacer } from '../../kit/layout.tsx';
import { nameOf, OPERATOR } from '../../kit/names.ts';
import { Loaded } from '../../kit/states.tsx';
import { Composer } from './composer.tsx';
import { Conversation } from './conversation.tsx';
import { type Way, waysInThread } from './ways.ts';

const PAGE = 50;

/** The one ask that a thread is opened for. Its answer is the first way to reply. */
interface Ask {
  id: string;
  /** Called once the operator has answered it or resolved the thread. */
  onSettled(): void;
}

interface ThreadProps {
  first: Post;
  posts: Post[];
  ask: Ask | undefined;
}

export function ThreadPane({ id, ask }: { id: string; ask?: Ask }) {
  const query = useQuery('team.thread', { id }, TABLES.posts);
  return (
    <Loaded query={query} what="this thread">
      {(posts) => posts[0] && <Thread first={posts[0]} posts={posts} ask={ask} />}
    </Loaded>
  );
}

function Thread({ first, posts, ask }: ThreadProps) {
  const [hidden, setHidden] = useState(Math.max(posts.length - PAGE, 0));
  const opening = useQuery('memory.view', { id: first.id }, ['decision_links']);
  const agent = first.repo === OPERATOR ? first.recipient : first.repo;
  const answersAsk = ({ signal, follows }: Way) => signal?.verb === 'answer' && follows === ask?.id;
  const ways = waysInThread(posts).sort((a, b) => Number(answersAsk(b)) - Number(answersAsk(a)));
  const bar = (
    <>
      <h2>{[...new Set(posts.map(({ repo }) => nameOf(repo)))].join(', ')}</h2>
      <Faint>{plural(posts.length, 'post')}</Faint>
      <Spacer />
      {agent && (
        <Button
          look="quiet"
          icon={MessageCircle}
          iconOnly
          onClick={() => go(hrefOf('bullpen', null, { to: agent }))}
        >
          {`Chat with ${agent}`}
        </Button>
      )}
      <Resolve first={first} posts={posts} ask={ask} />
    </>
  );
  return (
    <Pane label="Thread" bar={bar}>
      <Conversation
        posts={posts.slice(hidden)}
        onEarlier={hidden > 0 ? () => setHidden(Math.max(hidden - PAGE, 0)) : undefined}
      >
        <DecisionLinks links={opening.data?.links ?? []} />
      </Conversation>
      <Composer
        draft={`thread ${first.thread_id}`}
        label="Reply"
        ways={ways}
        onSent={(_id, way) => answersAsk(way) && ask?.onSettled()}
      />
    </Pane>
  );
}

/** Resolving cannot be undone and takes an open ask off its recipient's list, so that case is confirmed. */
function Resolve({ first, posts, ask }: ThreadProps) {
  const [confirming, setConfirming] = useState(false);
  const action = useAction(confirming ? 'inline' : 'toast');
  const open = posts.filter(({ unanswered }) => unanswered).length;
  const isResolved = posts.every(({ resolved }) => resolved);
  const resolve = async () => {
    if (!(await action.run('team.resolve', { id: first.id }))) return;
    setConfirming(false);
    ask?.onSettled();
  };
  return (
    <>
      <Button
        icon={Check}
        shortcut="e"
        disabled={isResolved}
        onClick={open > 0 ? () => setConfirming(true) : resolve}
      >
        {isResolved ? 'Resolved' : 'Resolve'}
      </Button>
      {confirming && (
        <FormDialog
          title="Resolve without an answer?"
          confirm="Resolve"
          action={action}
          onSubmit={resolve}
          onClose={() => setConfirming(false)}
        >
          <p>
            This thread has {plural(open, 'unanswered ask')}. Resolving takes it off the bullpen for the whole
            team, and whoever asked gets no reply.
          </p>
        </FormDialog>
      )}
    </>
  );
}
