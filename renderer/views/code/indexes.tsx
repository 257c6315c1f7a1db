import { RotateCw } from 'lucide-react';
import type { RepoIndexes } from '../../../main/core/code/indexing/operations.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { momentOf, plural } from '../../kit/format.ts';
import { Card, Faint, Line, Pane, Scroll, Section, Spacer, Split, Stack } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { Ago, Avatar, Badge, Dot, Link, Message, Name } from '../../kit/marks.tsx';
import { Loaded } from '../../kit/states.tsx';
import styles from './code.module.css';
import { ACTIVITIES, INDEX_TABLES, STATES } from './standing.ts';

const ROW_HEIGHT = 62;
const LOG_LINES = 200;

export function Indexes({ route, repos }: { route: Route; repos: RepoIndexes[] }) {
  const selected = repos.find(({ repo }) => repo === route.id) ?? repos[0];
  const list = (
    <List
      label="Repos"
      items={repos.map((one) => ({ ...one, id: one.repo }))}
      selected={selected?.repo ?? null}
      hrefOf={({ repo }) => hrefOf('code', repo, { tab: 'indexes' })}
      rowHeight={ROW_HEIGHT}
    >
      {({ repo, activity, languages }) => (
        <>
          <Line>
            <Avatar name={repo} size="small" />
            <Name name={repo} plain />
            <Spacer />
            {activity && <Badge tone="accent">{ACTIVITIES[activity]}</Badge>}
          </Line>
          <Line>
            {languages.length === 0 && <Faint>Files only</Faint>}
            {languages.map(({ lang, state }) => (
              <span key={lang} className={styles.language}>
                <Dot {...STATES[state]} />
                {lang}
              </span>
            ))}
          </Line>
        </>
      )}
    </List>
  );
  return (
    <Split list={list} narrow>
      {selected && <IndexPane key={selected.repo} {...selected} />}
    </Split>
  );
}

function IndexPane({ repo, activity, languages }: RepoIndexes) {
  const action = useAction();
  const log = useQuery('index.logs', { repo, lines: LOG_LINES }, INDEX_TABLES);
  const bar = (
    <>
      <Avatar name={repo} size="small" />
      <h2>{repo}</h2>
      <Spacer />
      {languages.some(({ symbols }) => symbols > 0) && (
        <Link href={hrefOf('code', null, { repo })}>Its symbols</Link>
      )}
      <Button
        icon={RotateCw}
        shortcut="r"
        aria-disabled={action.busy || activity === 'running'}
        onClick={() => activity !== 'running' && action.run('index.request', { repo })}
      >
        {activity === 'running' ? 'Indexing' : 'Re-index'}
      </Button>
    </>
  );
  return (
    <Pane label="Index" bar={bar}>
      <Scroll>
        <Section title="Languages">
          <Card>
            {languages.length === 0 && (
              <Faint>
                No TypeScript, JavaScript, Python, Rust or Go project was found. Its files are still listed
                and searched.
              </Faint>
            )}
            {languages.map((language) => (
              <Language key={language.lang} {...language} />
            ))}
          </Card>
        </Section>
        <Section title="Log" aside="Newest last">
          <Loaded query={log} what="the log">
            {([tail]) =>
              tail?.lines.length ? (
                // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can only scroll what it can focus.
                <div className={styles.log} tabIndex={0}>
                  <pre>{tail.lines.map(inLocalTime).join('\n')}</pre>
                </div>
              ) : (
                <Faint>No indexer has run here yet.</Faint>
              )
            }
          </Loaded>
        </Section>
      </Scroll>
    </Pane>
  );
}

/** The terminal's advice to ask the doctor is left out: the command itself is shown here. */
const sentenceOf = (detail: string) =>
  detail.replace(/, and `legion doctor`[^.]*/, '').replace(/^./, (first) => first.toUpperCase());

const inLocalTime = (line: string) => line.replace(/^\d{4}-\d\d-\d\dT\S+/, momentOf);

function Language({
  lang,
  state,
  detail,
  updated_at,
  files,
  symbols,
  skipped,
  install,
}: RepoIndexes['languages'][number]) {
  const counts = [
    plural(files, 'file'),
    plural(symbols, 'symbol'),
    ...(skipped > 0 ? [`${skipped} skipped`] : []),
  ];
  return (
    <Stack>
      <Line wrap>
        <strong>{lang}</strong>
        <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>
        <Spacer />
        {updated_at && <Faint>{`${counts.join(' · ')} ·`}</Faint>}
        {updated_at && <Ago at={updated_at} long />}
      </Line>
      {state !== 'fresh' && (
        <Faint>
          <Message>{sentenceOf(detail)}</Message>
        </Faint>
      )}
      {install && (
        <span>
          <Message>{`To install it: \`${install}\``}</Message>
        </span>
      )}
    </Stack>
  );
}
