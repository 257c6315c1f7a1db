import { reindexReflections } from '../memory/search-index.ts';
import { noteTerms, queryTerms } from '../memory/terms.ts';
import type { Core } from '../operation/context.ts';
import { NO_ROW } from '../store/outbox.ts';
import type { Transaction } from '../store/store.ts';
import { type Document, selectDocuments } from './document.ts';

/** Every string and number. Keys are left out, since all documents of a type share them. */
function wordsIn(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Object.values(value).map(wordsIn).join('\n');
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Call it in the transaction that writes the revision, so that the index cannot drift. */
export function indexDocument(tx: Transaction, { id, uuid, title, payload }: Document): void {
  tx.run(
    `INSERT OR REPLACE INTO document_index (rowid, heading, body)
     SELECT seq, @heading, @body FROM documents WHERE id = @uuid`,
    {
      uuid,
      heading: noteTerms(`${id}\n${title ?? ''}`).join(' '),
      body: noteTerms(wordsIn(JSON.parse(payload))).join(' '),
    },
  );
}

const MAX_TERMS = 32;

/** An FTS5 query for documents that have every word, or the start of it. Terms hold no quotes. */
export function matchOf(words: string): string {
  const terms = queryTerms(words).slice(0, MAX_TERMS);
  return terms.map((term) => `"${term}"*`).join(' ') || '""';
}

/** Rebuilds the search indexes of reflections and of documents. */
export function reindex(core: Core): { reflections: number; documents: number } {
  const { store } = core;
  const reflections = reindexReflections(core);
  return store.write((tx) => {
    // Starting from a new table also mends an index too damaged to delete from.
    const [definition = ''] = store.column<string>(
      "SELECT sql FROM sqlite_schema WHERE name = 'document_index'",
    );
    tx.run('DROP TABLE document_index');
    tx.run(definition);
    const all = store.column<number>('SELECT seq FROM documents');
    for (const seq of all)
      for (const document of selectDocuments(core, 'WHERE d.seq = @seq', { seq }))
        indexDocument(tx, document);
    tx.changed('documents', NO_ROW);
    return { reflections, documents: all.length };
  });
}
