import type { Core } from '../operation/context.ts';

// A trigger queues every new reflection in `unembedded`, by whichever road it came.

/** The model that the store's vectors are of, or are becoming. */
export function storedModel({ store }: Core): string | null {
  return store.column<string>('SELECT name FROM embedding_model')[0] ?? null;
}

/** A search first embeds a backlog up to this size, which takes a few seconds. A larger one is left to `backfill`. */
export const CATCH_UP = 200;

export function countPending({ store }: Core): number {
  return store.number('SELECT count(*) FROM unembedded');
}

/** Makes `name` the store's model. Old vectors stay until each is replaced, so that going back costs little. */
export function adoptModel(core: Core, name: string): void {
  if (storedModel(core) === name) return;
  core.store.write((tx) => {
    tx.run('DELETE FROM embedding_model');
    tx.run('INSERT INTO embedding_model VALUES (@name)', { name });
    tx.run('DELETE FROM unembedded');
    tx.run(
      'INSERT INTO unembedded SELECT seq FROM reflections EXCEPT SELECT seq FROM embeddings WHERE model = @name',
      { name },
    );
  });
}

/** Newest first, so that what an agent has just learned does not wait behind an import. */
export function nextPending({ store }: Core, most: number): { seq: number; id: string; text: string }[] {
  return store.all(
    'SELECT seq, r.id, r.text FROM unembedded u CROSS JOIN reflections r USING (seq) ORDER BY u.seq DESC LIMIT @most',
    { most },
  );
}

/** Leaves out what was forgotten, or embedded by another process, in the meantime. */
export function storeVectors(
  core: Core,
  model: string,
  notes: readonly { seq: number; id: string; vectors: Uint8Array }[],
): void {
  core.store.write((tx) => {
    if (storedModel(core) !== model) return;
    for (const { seq, id, vectors } of notes) {
      const taken = tx.run(
        'DELETE FROM unembedded WHERE seq = (SELECT seq FROM reflections WHERE id = @id AND seq = @seq)',
        { seq, id },
      );
      if (taken.changes)
        tx.run('INSERT OR REPLACE INTO embeddings (seq, model, vectors) VALUES (@seq, @model, @vectors)', {
          seq,
          model,
          vectors,
        });
    }
  });
}
