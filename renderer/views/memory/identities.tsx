import { Fingerprint } from 'lucide-react';
import { TABLES } from '../../host/changes.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Card, Faint, Line, Pane, Scroll, Section, Spacer, Split, Stack } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { Ago, Avatar, Link, Message, Name } from '../../kit/marks.tsx';
import { Prose } from '../../kit/prose.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';

const ROW_HEIGHT = 39;

/** What opens each repo's sessions: who its agent is, and how it operates. */
export function Identities({ repo }: { repo: string | null }) {
  const query = useQuery('repos.list', {}, TABLES.repos);
  return (
    <Loaded query={query} what="the repos">
      {(repos) => {
        const selected = repo ?? repos[0];
        if (!selected) {
          return (
            <Empty
              icon={Fingerprint}
              title="No identities yet"
              command='legion reflect --whoami --text "I own…"'
            >
              An identity tells an agent who it is at the start of every session.
            </Empty>
          );
        }
        const list = (
          <List
            label="Repos"
            items={repos.map((id) => ({ id }))}
            selected={selected}
            hrefOf={({ id }) => hrefOf('memory', null, { tab: 'identities', repo: id })}
            rowHeight={ROW_HEIGHT}
          >
            {({ id }) => (
              <Line>
                <Avatar name={id} size="small" />
                <Name name={id} plain />
              </Line>
            )}
          </List>
        );
        return (
          <Split list={list}>
            <Pane
              key={selected}
              label="Identity"
              bar={
                <>
                  <Avatar name={selected} size="small" />
                  <Name name={selected} />
                </>
              }
            >
              <Scroll>
                <Roots title="Who it is" operation="memory.whoami" repo={selected} flag="--whoami" />
                <Roots
                  title="How it operates"
                  operation="memory.whatami"
                  repo={selected}
                  flag="--domain workflow"
                />
              </Scroll>
            </Pane>
          </Split>
        );
      }}
    </Loaded>
  );
}

interface RootsProps {
  title: string;
  operation: 'memory.whoami' | 'memory.whatami';
  repo: string;
  /** The flag of `legion reflect` that stores one. */
  flag: string;
}

function Roots({ title, operation, repo, flag }: RootsProps) {
  const query = useQuery(operation, { repo }, ['reflections']);
  return (
    <Section title={title}>
      <Loaded query={query} what="this">
        {({ reflections }) => (
          <Card>
            {reflections.length === 0 && (
              <Faint>
                <Message>{`Nothing yet. In ${repo}, run \`legion reflect ${flag} --text "…"\`.`}</Message>
              </Faint>
            )}
            {reflections.map(({ id, text, created_at, chained }) => (
              <Stack key={id}>
                <Prose text={text} />
                <Line>
                  <Ago at={created_at} long />
                  <Spacer />
                  <Faint>
                    <Link href={hrefOf('memory', id, { repo })}>
                      {chained ? 'Open with what follows it' : 'Open'}
                    </Link>
                  </Faint>
                </Line>
              </Stack>
            ))}
          </Card>
        )}
      </Loaded>
    </Section>
  );
}
