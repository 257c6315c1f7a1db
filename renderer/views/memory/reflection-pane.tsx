import { Archive, CornerDownRight } from 'lucide-react';
import type { Recalled } from '../../../main/core/memory/recall.ts';
import type { Hit } from '../../../main/core/memory/search.ts';
import { TABLES } from '../../host/changes.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { DecisionLinks } from '../../kit/decision-links.tsx';
import { plural } from '../../kit/format.ts';
import { Facts, Line, Pane, Scroll, Section, Spacer } from '../../kit/layout.tsx';
import { Ago, Avatar, Badge, Link, Name } from '../../kit/marks.tsx';
import { Prose } from '../../kit/prose.tsx';
import { Loaded, Notice } from '../../kit/states.tsx';
import { Chain } from './chain.tsx';
import { Curation } from './curation.tsx';
import { ScoreExplained } from './score.tsx';
import { Similar } from './similar.tsx';

interface ReflectionPaneProps {
  id: string;
  /** How the present search scored it. */
  hit: Hit | undefined;
  filters: Route['params'];
  onDeleted(): void;
}

export function ReflectionPane({ id, hit, filters, onDeleted }: ReflectionPaneProps) {
  const query = useQuery('memory.view', { id }, TABLES.memory);
  return (
    <Loaded query={query} what="this reflection">
      {(note) => (
        <Pane
          label="Reflection"
          bar={
            <>
              <Avatar name={note.repo} size="small" />
              <Name name={note.repo} />
              <Ago at={note.created_at} long />
              <Spacer />
              <Curation note={note} onDeleted={onDeleted} />
            </>
          }
        >
          <Scroll>
            {note.archived_at && (
              <Notice tone="attention" icon={Archive}>
                Archived. Agents recall it only when they ask for archives.
              </Notice>
            )}
            {note.later && (
              <Notice
                tone="accent"
                icon={CornerDownRight}
                action={<Link href={hrefOf('memory', note.later.id, filters)}>Open it</Link>}
              >
                A later note in its chain may correct this one.
              </Notice>
            )}
            <Prose text={note.text} />
            {hit && <ScoreExplained hit={hit} />}
            <DecisionLinks links={note.links} />
            <Chain id={note.id} filters={filters} />
            <Similar id={note.id} filters={filters} />
            <Details note={note} />
          </Scroll>
        </Pane>
      )}
    </Loaded>
  );
}

function Details({ note }: { note: Recalled }) {
  const { id, domain, tags, branch, recall_count, last_recalled_at } = note;
  return (
    <Section title="Details">
      <Facts
        facts={{
          Domain: domain && <Link href={hrefOf('memory', id, { domain })}>{domain}</Link>,
          Tags: tags.length > 0 && (
            <Line wrap>
              {tags.map((tag) => (
                <a key={tag} href={hrefOf('memory', null, { q: tag })}>
                  <Badge>{tag}</Badge>
                </a>
              ))}
            </Line>
          ),
          Boosts: last_recalled_at && (
            <Line>
              {plural(recall_count, 'boost')}, the last <Ago at={last_recalled_at} long />
            </Line>
          ),
          Audience: note.audience === 'team' && (
            <Link href={hrefOf('bullpen', id)}>Posted on the bullpen</Link>
          ),
          Branch: branch && <code>{branch}</code>,
          Stored: new Date(note.created_at).toLocaleString(undefined, {
            dateStyle: 'medium',
            timeStyle: 'short',
            hourCycle: 'h23',
          }),
          Id: <code>{id}</code>,
        }}
      />
    </Section>
  );
}
