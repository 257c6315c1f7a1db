// Only a vector's direction matters, so each is scaled to fill the range of a byte.

export function quantize(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return Int8Array.from(vector, (value) => Math.round((value / largest) * 127));
}

/** One direction for a text of several parts. */
export function meanOf(vectors: readonly Float32Array[]): Float32Array {
  const lengths = vectors.map((vector) => Math.hypot(...vector) || 1);
  return (vectors[0] ?? new Float32Array()).map((_, at) =>
    vectors.reduce((sum, vector, index) => sum + (vector[at] as number) / (lengths[index] as number), 0),
  );
}

/**
 * Most of a search's time. The row's bytes are read four to a word, lowest first as on every machine that
 * the model runs on, which is three times faster than one by one.
 */
function dot(words: Int32Array, from: number, query: Int32Array): number {
  let sum = 0;
  for (let at = 0, next = from; at < query.length; at += 4, next++) {
    const word = words[next] as number;
    sum =
      (sum +
        Math.imul((word << 24) >> 24, query[at] as number) +
        Math.imul((word << 16) >> 24, query[at + 1] as number) +
        Math.imul((word << 8) >> 24, query[at + 2] as number) +
        Math.imul(word >> 24, query[at + 3] as number)) |
      0;
  }
  return sum;
}

const PAGE_ROWS = 4096;

/** Every note's vectors in a few large arrays: 100,000 small ones would take twice the memory. */
export class VectorTable {
  readonly #dimensions: number;
  /** Words in a row. */
  readonly #width: number;
  readonly #pages: Int32Array[] = [];
  readonly #lengths: number[] = [];
  /** By `seq`: where a note's rows start, and how many it has. */
  readonly #first: number[] = [];
  readonly #count: number[] = [];
  /** The vector that is being added, as `dot` takes it. */
  readonly #adding: Int32Array;

  constructor(dimensions: number) {
    this.#dimensions = dimensions;
    this.#width = Math.ceil(dimensions / 4);
    this.#adding = new Int32Array(4 * this.#width);
  }

  /** `vectors` is one or more, end to end. */
  add(seq: number, vectors: Int8Array): void {
    // Filled without gaps, which keeps the arrays fast.
    while (this.#count.length <= seq) {
      this.#first.push(0);
      this.#count.push(0);
    }
    this.#first[seq] = this.#lengths.length;
    this.#count[seq] = vectors.length / this.#dimensions;
    for (let from = 0; from < vectors.length; from += this.#dimensions) {
      const vector = vectors.subarray(from, from + this.#dimensions);
      const start = (this.#lengths.length % PAGE_ROWS) * this.#width;
      if (start === 0) this.#pages.push(new Int32Array(PAGE_ROWS * this.#width));
      const page = this.#pages.at(-1) as Int32Array;
      new Int8Array(page.buffer).set(vector, 4 * start);
      this.#adding.set(vector);
      this.#lengths.push(Math.sqrt(dot(page, start, this.#adding)) || 1);
    }
  }

  has(seq: number): boolean {
    return (this.#count[seq] ?? 0) > 0;
  }

  drop(seq: number): void {
    if (this.has(seq)) this.#count[seq] = 0;
  }

  seqs(): Iterable<number> {
    return this.#count.keys();
  }

  /** Gives the cosine between `vector` and a note's nearest part, or null for a note that has no vector. */
  cosineTo(vector: Int8Array): (seq: number) => number | null {
    const query = new Int32Array(4 * this.#width);
    query.set(vector);
    const length = Math.hypot(...vector) || 1;
    return (seq) => {
      if (!this.has(seq)) return null;
      const first = this.#first[seq] as number;
      let best = -Infinity;
      for (let row = first; row < first + (this.#count[seq] as number); row++) {
        const page = this.#pages[Math.floor(row / PAGE_ROWS)] as Int32Array;
        best = Math.max(
          best,
          dot(page, (row % PAGE_ROWS) * this.#width, query) / (this.#lengths[row] as number),
        );
      }
      return best / length;
    };
  }
}
