/** Far below the most that `watch.type` takes, and cut between characters. */
const PIECES = /.{1,10000}/gsu;

/**
 * Gives a way to send keys one call at a time, so that they arrive in order. They are never joined, since a
 * client takes keys that come together for a paste. When `send` gives false, what was typed ahead is dropped.
 */
export function inOrder(send: (keys: string) => Promise<boolean>): (keys: string) => Promise<void> {
  const queue: string[] = [];
  let isSending = false;
  return async (keys) => {
    queue.push(...(keys.match(PIECES) ?? []));
    if (isSending) return;
    isSending = true;
    for (let next = queue.shift(); next !== undefined; next = queue.shift()) {
      if (!(await send(next))) queue.length = 0;
    }
    isSending = false;
  };
}
