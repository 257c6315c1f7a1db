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

function dot(a: Int8Array, from: number, b: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < b.length; at++) sum += (a[from + at] as number) * (b[at] as number);
  return sum;
}

const PAGE_ROWS = 4096;

/** Every note's vectors in a few large arrays: 100,000 small ones would take twice the memory. */
export class VectorTable {
  readonly #dimensions: number;
  readonly #pages: Int8Array[] = [];
  readonly #lengths: number[] = [];
  /** By `seq`: where a note's rows start, and how many it has. */
  readonly #first: number[] = [];
  readonly #count: number[] = [];

  constructor(dimensions: number) {
    this.#dimensions = dimensions;
  }

  /** `vectors` is one or more, end to end. */
  add(seq: number, vectors: Int8Array): void {
    const width = this.#dimensions;
    // Filled without gaps, which keeps the arrays fast.
    while (this.#count.length <= seq) {
      this.#first.push(0);
      this.#count.push(0);
    }
    this.#first[seq] = this.#lengths.length;
    this.#count[seq] = vectors.length / width;
    for (let from = 0; from < vectors.length; from += width) {
      const vector = vectors.subarray(from, from + width);
      const row = this.#lengths.length % PAGE_ROWS;
      if (row === 0) this.#pages.push(new Int8Array(PAGE_ROWS * width));
      this.#pages.at(-1)?.set(vector, row * width);
      this.#lengths.push(Math.sqrt(dot(vector, 0, vector)) || 1);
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

  /** Gives the cosine between `query` and a note's nearest part, or null for a note that has no vector. */
  cosineTo(query: Int8Array): (seq: number) => number | null {
    const length = Math.sqrt(dot(query, 0, query)) || 1;
    return (seq) => {
      if (!this.has(seq)) return null;
      const first = this.#first[seq] as number;
      let best = -Infinity;
      for (let row = first; row < first + (this.#count[seq] as number); row++) {
        const page = this.#pages[Math.floor(row / PAGE_ROWS)] as Int8Array;
        best = Math.max(
          best,
          dot(page, (row % PAGE_ROWS) * query.length, query) / (this.#lengths[row] as number),
        );
      }
      return best / length;
    };
  }
}
