import { Braces, Hourglass, SearchX } from 'lucide-react';
import type { RepoIndexes } from '../../../main/core/code/indexing/operations.ts';
import type { Suggestion } from '../../../main/core/code/symbols/browse.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { RepoFilter, SearchBox } from '../../kit/controls.tsx';
import { plural } from '../../kit/format.ts';
import { Faint, FilterRow, Line, Spacer, Split } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { useSelection } from '../../kit/list-state.ts';
import { Badge, Link } from '../../kit/marks.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import styles from './code.module.css';
import { idOf, SymbolPane } from './symbol-pane.tsx';

const ROW_HEIGHT = 60;

export function Symbols({ route: { id, params }, repos }: { route: Route; repos: RepoIndexes[] }) {
  const { q = '', repo } = params;
  const filters = { q, repo };
  const scope = JSON.stringify(filters);
  const found = useQuery('symbols.suggest', { text: q, repo: repo || undefined }, ['symbol_indexes']);
  const symbols = found.data?.symbols.map((symbol) => ({ ...symbol, id: idOf(symbol) })) ?? [];
  const selected = useSelection(id, found.settled ? (symbols[0]?.id ?? null) : undefined, scope);
  const refilter = (changed: Route['params'], history?: 'replace') =>
    go(hrefOf('code', null, { ...filters, ...changed }), history);

  const list =
    symbols.length === 0 ? (
      <NoSymbols q={q} repos={repos.filter((one) => !repo || one.repo === repo)} />
    ) : (
      <List
        key={scope}
        label="Symbols"
        items={symbols}
        selected={selected}
        hrefOf={(symbol) => hrefOf('code', symbol.id, filters)}
        rowHeight={ROW_HEIGHT}
        groupOf={() => (q.trim() ? null : { title: 'Most used' })}
      >
        {(symbol) => <Row symbol={symbol} />}
      </List>
    );
  const pane = selected && (id || symbols.length > 0) && <SymbolPane key={selected} id={selected} />;
  return (
    <>
      <FilterRow>
        <SearchBox label="Find a symbol" value={q} onChange={(text) => refilter({ q: text }, 'replace')} />
        <RepoFilter
          value={repo}
          repos={repos.map((one) => one.repo)}
          onChange={(name) => refilter({ repo: name })}
        />
        {found.data?.more && q && <Faint>{`The first ${symbols.length}`}</Faint>}
      </FilterRow>
      <Loaded query={found} what="the symbols">
        {() => (pane ? <Split list={list}>{pane}</Split> : list)}
      </Loaded>
    </>
  );
}

function Row({ symbol: { title, kind, repo, file, line, refs_count } }: { symbol: Suggestion }) {
  return (
    <>
      <Line>
        <strong className={styles.name}>{title}</strong>
        <Badge>{kind}</Badge>
        <Spacer />
        <span className={styles.count}>{plural(refs_count, 'ref')}</span>
      </Line>
      <span className={styles.path}>{`${repo} · ${file}:${line}`}</span>
    </>
  );
}

function NoSymbols({ q, repos }: { q: string; repos: RepoIndexes[] }) {
  const indexes = <Link href={hrefOf('code', null, { tab: 'indexes' })}>See the indexes</Link>;
  if (q.trim() && repos.some(({ languages }) => languages.some(({ symbols }) => symbols > 0))) {
    return (
      <Empty
        icon={SearchX}
        title="No symbol has that in its name"
        command="legion sym etc find-content <text>"
      >
        Locals, comments and strings are not indexed. This searches all the text.
      </Empty>
    );
  }
  if (repos.some(({ activity }) => activity)) {
    return (
      <Empty icon={Hourglass} title="Indexing" action={indexes}>
        Symbols appear here as each repo is done.
      </Empty>
    );
  }
  return (
    <Empty icon={Braces} title="No symbols yet" command="legion index <repo>" action={indexes}>
      TypeScript and JavaScript need nothing more. Python, Rust and Go each need their indexer.
    </Empty>
  );
}
