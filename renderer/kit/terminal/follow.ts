import type { TerminalRead } from '../../../main/core/watch/terminal.ts';
import { call } from '../../host/call.ts';

/** Between reads, so that an agent that floods its terminal cannot keep the core busy. */
const REST_MS = 16;
const RETRY_MS = 1000;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Shows a wake's output until it ends or `signal` aborts. `report` hears why a read failed, or null. */
export async function followTerminal(
  id: string,
  show: (read: TerminalRead) => Promise<void>,
  report: (problem: string | null) => void,
  signal: AbortSignal,
): Promise<void> {
  let after: number | undefined;
  while (!signal.aborted) {
    const reply = await call('watch.terminal', { id, after });
    if (signal.aborted) return;
    report(reply.ok ? null : reply.error.message);
    if (reply.ok) {
      await show(reply.value);
      if (!reply.value.live) return;
      after = reply.value.cursor ?? undefined;
    } else if (reply.error.code === 'OperatorOnly') return;
    await sleep(reply.ok ? REST_MS : RETRY_MS);
    if (document.hidden)
      await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}
