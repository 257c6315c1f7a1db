import { Archive, ArchiveRestore, Braces, History } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Reading } from '../../../main/core/documents/read.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Card, Faint, Line, Pane, Scroll, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Badge, Link, Name } from '../../kit/marks.tsx';
import { Prose } from '../../kit/prose.tsx';
import { Loaded, Notice } from '../../kit/states.tsx';
import { Body } from './body.tsx';
import { Criteria } from './criteria.tsx';
import styles from './documents.module.css';
import { outlineOf } from './outline.ts';
import { SetStatus, StatusBadge } from './status.tsx';

interface DocumentPaneProps {
  id: string;
  /** An earlier one. */
  revision: number | undefined;
  filters: Route['params'];
}

export function DocumentPane({ id, revision, filters }: DocumentPaneProps) {
  const query = useQuery('documents.read', { id, revision }, ['documents']);
  return (
    <Loaded query={query} what="this document">
      {(document) => <Page document={document} filters={filters} />}
    </Loaded>
  );
}

function Page({ document, filters }: { document: Reading; filters: Route['params'] }) {
  const { id, uuid, doc_type, title, payload, revision, latest_revision, archived_at } = document;
  const [asJson, setAsJson] = useState(false);
  const outline = useMemo(() => outlineOf(doc_type, payload), [doc_type, payload]);
  const action = useAction();
  const bar = (
    <>
      <h2>{id}</h2>
      <StatusBadge status={document.status} />
      <Spacer />
      <Button
        look="quiet"
        icon={Braces}
        iconOnly
        shortcut="u"
        aria-pressed={asJson}
        onClick={() => setAsJson(!asJson)}
      >
        Show the JSON
      </Button>
      <Button
        look="quiet"
        icon={archived_at ? ArchiveRestore : Archive}
        iconOnly
        shortcut="e"
        onClick={() => action.run(archived_at ? 'documents.restore' : 'documents.archive', { id: uuid })}
      >
        {archived_at ? 'Restore' : 'Archive'}
      </Button>
      <SetStatus document={document} />
    </>
  );
  return (
    <Pane label="Document" bar={bar}>
      <Scroll key={revision}>
        {archived_at && (
          <Notice tone="attention" icon={Archive}>
            Archived. It cannot be revised until it is restored.
          </Notice>
        )}
        {revision < latest_revision && (
          <Notice tone="attention" icon={History}>
            {`This is revision ${revision}. The latest is ${latest_revision}.`}
          </Notice>
        )}
        <Stack>
          <h2 className={styles.title}>{title ?? 'Untitled'}</h2>
          <Filing document={document} />
        </Stack>
        {!outline && <Notice tone="neutral">It has too many parts to lay out, so this is its JSON.</Notice>}
        {asJson || !outline ? (
          <Prose text={payload} verbatim />
        ) : (
          <Body outline={outline} cites={document.cites}>
            {outline.criteria.length > 0 && <Criteria document={document} criteria={outline.criteria} />}
          </Body>
        )}
        <Revisions document={document} filters={filters} />
      </Scroll>
    </Pane>
  );
}

function Filing({ document: { doc_type, priority, surface, owner, updated_at } }: { document: Reading }) {
  return (
    <Line wrap>
      <Badge>{doc_type}</Badge>
      {priority && <Badge title="Priority">{priority}</Badge>}
      {surface && (
        <a href={hrefOf('documents', null, { surface })}>
          <Badge title="Surface">{surface}</Badge>
        </a>
      )}
      <Name name={owner} />
      <Ago at={updated_at} long />
    </Line>
  );
}

function Revisions({ document, filters }: { document: Reading; filters: Route['params'] }) {
  const { id, revisions, latest_revision } = document;
  const changes = <Link href={hrefOf('audit', null, { target: id })}>Every change, in Audit</Link>;
  return (
    <Section title="Revisions" aside={changes}>
      <Card>
        {revisions.map(({ revision, actor, created_at }) => (
          <a
            key={`${revision} ${created_at}`}
            className={styles.revision}
            aria-current={revision === document.revision}
            href={hrefOf('documents', id, {
              ...filters,
              revision: revision < latest_revision ? String(revision) : '',
            })}
          >
            <Line>
              Revision {revision}
              <Faint>by</Faint>
              <Name name={actor.replace(/^agent:/, '')} plain />
              <Spacer />
              <Ago at={created_at} long />
            </Line>
          </a>
        ))}
      </Card>
    </Section>
  );
}
