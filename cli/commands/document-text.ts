import type { DocumentHead } from '../../main/core/documents/document.ts';
import type { Revision, Viewed } from '../../main/core/documents/read.ts';
import type { Coverage } from '../../main/core/gates/coverage.ts';
import { plural, preview } from '../../main/core/platform/text.ts';

export function renderListed(document: DocumentHead): string {
  const { id, doc_type, status, owner, surface, priority, title } = document;
  return [
    `${id} [${doc_type}] ${status} owner:${owner}`,
    surface && `surface:${surface}`,
    priority && `priority:${priority}`,
    title && `-- ${title}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function renderRevision({ revision, created_at, actor, bytes }: Revision): string {
  return `${revision} ${created_at.slice(0, 19)} ${actor} ${plural(bytes, 'byte')}`;
}

export function renderDocument(document: Viewed, coverage: Coverage[] | undefined): string {
  const facts = {
    id: document.id,
    type: document.doc_type,
    status: document.status,
    owner: document.owner,
    surface: document.surface,
    priority: document.priority,
    revision: `${document.revision} of ${document.latest_revision}`,
    created: document.created_at,
    updated: document.updated_at,
    archived: document.archived_at,
  };
  const head = Object.entries(facts).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  return [...head, '', document.payload, ...(coverage ? ['', ...coverageLines(coverage)] : [])].join('\n');
}

function coverageLines(coverage: Coverage[]): string[] {
  const proved = coverage.filter(({ covered }) => covered).length;
  const lines = coverage.map(({ id, text, covered, issues }) => {
    const judged = issues.map(({ repo, number, state }) => `${repo}#${number} ${state}`).join(', ');
    return `- [${covered ? 'x' : ' '}] ${id}: ${preview(text, 2000)}${judged && ` (${judged})`}`;
  });
  return [`Criteria with a clean verify verdict: ${proved} of ${coverage.length}`, ...lines];
}
