import { ListPlus, Plus, SearchX, SquareKanban } from 'lucide-react';
import { useMemo, useState } from 'react';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, RepoFilter, SearchBox } from '../../kit/controls.tsx';
import { Spacer, View } from '../../kit/layout.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import styles from './board.module.css';
import { CardPane } from './card-pane.tsx';
import { matching } from './cards.ts';
import { NewIssue, NewTask } from './create.tsx';
import { Kanban } from './kanban.tsx';
import { useMoves } from './moves.tsx';
import { SourceNotices } from './source-notices.tsx';

export function Board({ route: { id, params } }: { route: Route }) {
  const { repo, q = '' } = params;
  const query = useQuery('board.cards', { repo: repo || undefined }, [...TABLES.work, ...TABLES.repos]);
  const { data: repos = [] } = useQuery('repos.list', {}, TABLES.repos);
  const cards = useMemo(() => matching(query.data?.cards ?? [], q), [query.data, q]);
  const [creating, setCreating] = useState<'issue' | 'task' | null>(null);
  const hrefTo = (card: string | null) => hrefOf('board', card, { repo, q });
  const moves = useMoves(hrefTo);

  const tools = (
    <>
      <RepoFilter
        value={repo}
        repos={repos}
        onChange={(value) => go(hrefOf('board', id, { repo: value, q }))}
      />
      <SearchBox
        label="Filter cards"
        value={q}
        onChange={(value) => go(hrefOf('board', id, { repo, q: value }), 'replace')}
      />
      <Spacer />
      <Button look="quiet" icon={ListPlus} shortcut="t" onClick={() => setCreating('task')}>
        New task
      </Button>
      <Button icon={Plus} shortcut="c" onClick={() => setCreating('issue')}>
        New issue
      </Button>
    </>
  );
  const Create = creating === 'issue' ? NewIssue : NewTask;
  return (
    <View title="Board" tools={tools}>
      <Loaded query={query} what="the board">
        {({ sources }) => (
          <>
            <SourceNotices sources={sources} />
            <div className={styles.board}>
              {cards.length > 0 ? (
                <Kanban cards={cards} sources={sources} opened={id} hrefTo={hrefTo} moves={moves} />
              ) : (
                <NoCards isFiltered={q.trim() !== ''} isUnknown={sources.some(({ error }) => error)} />
              )}
              {id && <CardPane key={id} id={id} moves={moves} onClose={() => go(hrefTo(null))} />}
            </div>
          </>
        )}
      </Loaded>
      {moves.dialog}
      {creating && (
        <Create
          repos={repos}
          suggested={repo}
          onClose={() => setCreating(null)}
          onCreated={(card, home) => go(hrefOf('board', card, { repo: repo && home }))}
        />
      )}
    </View>
  );
}

function NoCards({ isFiltered, isUnknown }: { isFiltered: boolean; isUnknown: boolean }) {
  if (isFiltered) {
    return (
      <Empty icon={SearchX} title="No card matches">
        The filter looks for every word in a card's repo, number, title, agent and labels.
      </Empty>
    );
  }
  if (isUnknown) {
    return (
      <Empty icon={SquareKanban} title="No cards are known">
        There may be issues on the source that does not answer.
      </Empty>
    );
  }
  return (
    <Empty icon={SquareKanban} title="No work yet" command='legion issue create --title "…" --body "…"'>
      Issues and tasks appear here, and move as agents take them up and prove them.
    </Empty>
  );
}
