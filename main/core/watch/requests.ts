import type { Core } from '../operation/context.ts';

/** Drops the operator's request to wake an agent. Gives whether there was one. */
export function dropRequest({ store }: Pick<Core, 'store'>, agent: string): boolean {
  return store.write((tx) => {
    const { changes } = tx.run('DELETE FROM wake_requests WHERE agent = @agent', { agent });
    if (changes) tx.changed('wake_requests', agent);
    return changes > 0;
  });
}
