import type { Core } from '../operation/context.ts';
import { inRange, isBounded } from '../platform/dates.ts';
import type { Encoder } from './encoder.ts';
import type { Answer, Question, Scope } from './question.ts';
import { adoptModel, CATCH_UP, countPending, nextPending, storedModel, storeVectors } from './records.ts';
import { meanOf, quantize, VectorTable } from './vectors.ts';

/** Covers 63,000 characters whole, and bounds what one huge note can cost. */
const NOTE_PASSAGES = 128;
const QUERY_PASSAGES = 5;
const BATCH = 16;
const LOAD_BATCH = 5000;

/** The model and a store's vectors, in one process. */
export class Engine {
  readonly #core: Core;
  readonly #encoder: Encoder;
  #table: VectorTable;
  /** The last row of `embeddings` that is in the table, for each repo and under `*` for all. */
  readonly #loaded = new Map<string, number>();
  #origin = '';
  /** A search from another process comes as two questions on one text. */
  #last: { text: string; query: Int8Array } | undefined;
  #embedding: Promise<unknown> = Promise.resolve();

  constructor(core: Core, encoder: Encoder) {
    this.#core = core;
    this.#encoder = encoder;
    this.#table = new VectorTable(encoder.dimensions);
    adoptModel(core, encoder.name);
  }

  /** False once another process has moved the store to another model. */
  get isCurrent(): boolean {
    const stored = storedModel(this.#core);
    // A restored backup may be from before there was any.
    if (stored === null) adoptModel(this.#core, this.#encoder.name);
    return stored === null || stored === this.#encoder.name;
  }

  /** Embeds a few of the notes that wait, and gives how many. Calls take turns, so that none is done twice. */
  embedSome(): Promise<number> {
    const turn = this.#embedding.then(async () => {
      const notes = this.isCurrent ? nextPending(this.#core, BATCH) : [];
      const embedded = [];
      for (const note of notes) {
        const parts = await this.#encoder.encode(note.text, NOTE_PASSAGES);
        embedded.push({
          ...note,
          vectors: Buffer.concat(parts.map((part) => new Uint8Array(quantize(part).buffer))),
        });
      }
      if (embedded.length > 0) storeVectors(this.#core, this.#encoder.name, embedded);
      return embedded.length;
    });
    this.#embedding = turn.catch(() => {});
    return turn;
  }

  async answer({ text, scope, nearest, also }: Question): Promise<Answer> {
    const core = this.#core;
    if (!this.isCurrent)
      return {
        problem: 'The store has moved to another embedding model. Run `legion daemon-restart`.',
        missing: false,
      };
    let pending = countPending(core);
    while (pending > 0 && pending <= CATCH_UP && (await this.embedSome()) > 0) pending = countPending(core);
    const query =
      this.#last?.text === text
        ? this.#last.query
        : quantize(meanOf(await this.#encoder.encode(text, QUERY_PASSAGES)));
    this.#last = { text, query };

    while (this.load(scope.repo));
    const cosineOf = this.#table.cosineTo(query);
    const wanted = also.flatMap((seq): [number, number][] => {
      const cosine = cosineOf(seq);
      return cosine === null ? [] : [[seq, cosine]];
    });
    return {
      cosines: [...(nearest > 0 ? this.#nearest(cosineOf, scope, nearest) : []), ...wanted],
      pending: countPending(core),
    };
  }

  /** Reads some of the vectors that it lacks, of one repo or of all. Gives whether there may be more. */
  load(repo: string | null): boolean {
    const { store } = this.#core;
    // A restore gives the store a new origin, and its numbers to other notes.
    const [origin = ''] = store.column<string>('SELECT id FROM origin');
    if (origin !== this.#origin) {
      this.#origin = origin;
      this.#table = new VectorTable(this.#encoder.dimensions);
      this.#loaded.clear();
    }
    const key = repo === null || this.#loaded.has('*') ? '*' : `=${repo}`;
    const rows = store.all<{ id: number; seq: number; vectors: Uint8Array }>(
      `SELECT id, seq, vectors FROM embeddings WHERE id > @after AND model = @model
         ${key === '*' ? '' : 'AND seq IN (SELECT seq FROM reflections WHERE repo = @repo)'}
       ORDER BY id LIMIT ${LOAD_BATCH}`,
      { after: this.#loaded.get(key) ?? 0, model: this.#encoder.name, repo },
    );
    for (const { seq, vectors } of rows)
      if (!this.#table.has(seq))
        this.#table.add(seq, new Int8Array(vectors.buffer, vectors.byteOffset, vectors.length));
    this.#loaded.set(key, rows.at(-1)?.id ?? this.#loaded.get(key) ?? 0);
    return rows.length === LOAD_BATCH;
  }

  #nearest(cosineOf: (seq: number) => number | null, scope: Scope, most: number): [number, number][] {
    const { store } = this.#core;
    const { repo, shelf, range } = scope;
    const archived = new Set(
      store.column<number>(
        'SELECT seq FROM reflections INDEXED BY reflections_archived WHERE archived_at IS NOT NULL',
      ),
    );
    const seqs =
      repo || isBounded(range)
        ? store.column<number>(
            `SELECT seq FROM reflections WHERE ${repo ? 'repo = @repo AND ' : ''}${inRange('created_at')}`,
            { repo, ...range },
          )
        : this.#table.seqs();

    let best: [number, number][] = [];
    let floor = -Infinity;
    const trim = () => {
      best = best.sort((a, b) => b[1] - a[1] || b[0] - a[0]).slice(0, most);
      if (best.length === most) floor = best.at(-1)?.[1] ?? floor;
    };
    for (const seq of seqs) {
      if (shelf !== 'both' && archived.has(seq) !== (shelf === 'archived')) continue;
      const cosine = cosineOf(seq);
      if (cosine !== null && cosine >= floor && best.push([seq, cosine]) > 4 * most) trim();
    }
    trim();

    const forgotten = store.column<number>(
      'SELECT value FROM json_each(@seqs) WHERE NOT EXISTS (SELECT 1 FROM embeddings WHERE seq = value)',
      { seqs: JSON.stringify(best.map(([seq]) => seq)) },
    );
    for (const seq of forgotten) this.#table.drop(seq);
    return forgotten.length > 0 ? this.#nearest(cosineOf, scope, most) : best;
  }

  async release(): Promise<void> {
    await this.#embedding;
    await this.#encoder.release();
  }
}
