import { Megaphone, MessageCircle, X } from 'lucide-react';
import type { Teammate } from '../../../main/core/overview/roster.ts';
import { call } from '../../host/call.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, optionsOf, Select } from '../../kit/controls.tsx';
import { Cut } from '../../kit/cut.tsx';
import { moveDraft } from '../../kit/drafts.ts';
import { Faint, Pane, Spacer } from '../../kit/layout.tsx';
import { usePaging } from '../../kit/list-state.ts';
import { EVERYONE, findTeammate, isBroadcast } from '../../kit/names.ts';
import { Empty, Loaded } from '../../kit/states.tsx';
import { labelOf } from '../team/holds.ts';
import { Composer } from './composer.tsx';
import { Conversation } from './conversation.tsx';
import { musing, waysInChat } from './ways.ts';

const PAGE = 50;

const draftTo = (name: string) => `message ${isBroadcast(name) ? EVERYONE : name}`;

/** Where the operator speaks first: a post to everyone, or the chat with one agent. */
export function MessagePane({ to, filters }: { to: string; filters: Route['params'] }) {
  const { data: roster } = useQuery('overview.roster', {}, [
    ...TABLES.repos,
    ...TABLES.sessions,
    ...TABLES.wakes,
  ]);
  const teammate = findTeammate(roster ?? [], to);
  function readdress(name: string) {
    moveDraft(draftTo(to), draftTo(name));
    go(hrefOf('bullpen', null, { ...filters, to: name }), 'replace');
  }
  const bar = (
    <>
      <h2>To</h2>
      <Select
        label="Recipient"
        value={teammate?.agent ?? to}
        options={[{ value: EVERYONE, label: 'Everyone' }, ...optionsOf(roster?.map(({ agent }) => agent))]}
        onChange={readdress}
      />
      {teammate && <Faint>{arrivalAt(teammate)}</Faint>}
      <Spacer />
      <Button
        look="quiet"
        icon={X}
        iconOnly
        shortcut="Escape"
        onClick={() => go(hrefOf('bullpen', null, filters))}
      >
        Close
      </Button>
    </>
  );
  return (
    <Pane label={isBroadcast(to) ? 'New post' : 'Chat'} bar={bar}>
      {isBroadcast(to) ? <NewPost /> : <Chat key={to} agent={to} />}
    </Pane>
  );
}

function arrivalAt({ state, hold, repos }: Teammate): string {
  const isWatched = repos.some(({ workdir }) => workdir);
  if (state === 'working') return 'Working. Mail arrives mid-turn.';
  if (state === 'idle') return `Idle. Mail ${isWatched ? 'nudges it' : 'arrives with its next prompt'}.`;
  if (hold) return `Held: ${labelOf(hold).toLowerCase()}.`;
  return `Asleep. ${isWatched ? 'A question or a request wakes it' : 'Mail waits for its next session'}.`;
}

// Walking the recipients with the arrows must not throw the focus into the message.
const mayTakeFocus = () => !(document.activeElement instanceof HTMLSelectElement);

/** A post to @self is stored as a private reflection, which has no thread. */
async function showSent(id: string): Promise<void> {
  const sent = await call('memory.view', { id });
  go(hrefOf(sent.ok && sent.value.audience === 'self' ? 'memory' : 'bullpen', id));
}

function NewPost() {
  return (
    <>
      <Empty icon={Megaphone} title="Post to everyone">
        A musing reaches every agent and asks nothing of them. To reach one agent, or to get a reply, choose
        it above.
      </Empty>
      <Composer
        draft={draftTo(EVERYONE)}
        label="Post"
        ways={[musing()]}
        autoFocus={mayTakeFocus()}
        onSent={showSent}
      />
    </>
  );
}

function Chat({ agent }: { agent: string }) {
  const paging = usePaging(agent, PAGE);
  const query = useQuery('team.chat', { agent, limit: paging.limit }, TABLES.posts);
  return (
    <Loaded query={query} what="this chat">
      {({ posts }) => (
        <>
          {paging.isCut(query) && <Cut>A search in Memory finds older posts.</Cut>}
          {posts.length > 0 ? (
            <Conversation posts={posts} onEarlier={paging.next(query)} />
          ) : (
            <Empty
              icon={MessageCircle}
              title={`Nothing between you and ${agent} yet`}
              command='legion signal --to operator --verb answer --note "…"'
            >
              Write below. The agent replies with this command.
            </Empty>
          )}
          <Composer
            draft={draftTo(agent)}
            label="Message"
            ways={waysInChat(agent, posts)}
            autoFocus={mayTakeFocus()}
          />
        </>
      )}
    </Loaded>
  );
}
