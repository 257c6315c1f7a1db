import { messageOf } from '../../core/platform/errors.ts';
import { preview } from '../../core/platform/text.ts';

/** The resident process's log. A job that fails never stops the others, and a lasting problem is told once. */
export class Journal {
  readonly #write: (line: string) => void;
  readonly #told = new Map<string, readonly string[]>();

  constructor(write: (line: string) => void) {
    this.#write = write;
  }

  note(text: string): void {
    this.#write(`${new Date().toISOString()} ${preview(text, 1000)}`);
  }

  /** Notes those of a topic's problems that it did not have last time. */
  problems(topic: string, problems: readonly string[]): void {
    for (const problem of problems) if (!this.#told.get(topic)?.includes(problem)) this.note(problem);
    this.#told.set(topic, problems);
  }

  guard<Result>(job: string, run: () => Result): Result | undefined {
    try {
      const result = run();
      this.problems(job, []);
      return result;
    } catch (error) {
      return this.#failed(job, error);
    }
  }

  guardAsync(job: string, run: () => Promise<unknown>): Promise<void> {
    return run().then(
      () => this.problems(job, []),
      (error: unknown) => this.#failed(job, error),
    );
  }

  #failed(job: string, error: unknown): undefined {
    this.problems(job, [`${job} failed: ${messageOf(error)}`]);
  }
}
