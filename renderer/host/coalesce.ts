/** Between two runs of a burst, so that a busy team cannot keep the core reading all the time. */
const REST_MS = 40;

/**
 * Runs `work` at once when triggered, and once more for all the triggers that came while it ran.
 * Runs never overlap, so an older reply cannot land after a newer one.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
        if (wanted) await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
    } finally {
      running = false;
    }
  };
}
