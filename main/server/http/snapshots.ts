import { hash } from 'node:crypto';
import type { SSEStreamingApi } from 'hono/streaming';
import type { Reply } from '../../core/api/invoke.ts';
import type { Backend } from './backend.ts';
import { feedItem, taskRow } from './shapes.ts';

const QUIET_MS = 30_000;
/** A burst of commits makes one snapshot, and a wake that they cause goes first. */
const GATHER_MS = 100;

interface Topic {
  event: string;
  /** A change to any other table leaves it as it is. */
  tables: string[];
  read(backend: Backend): Promise<Reply<unknown[]>>;
}

const POST_TABLES = ['posts', 'reflections', 'resolutions'];

const TOPICS: Topic[] = [
  {
    event: 'feed',
    tables: POST_TABLES,
    read: async (backend) => shaped(await backend.call('team.feed', { limit: 20 }), feedItem),
  },
  {
    event: 'tasks',
    tables: ['tasks'],
    read: async (backend) => shaped(await backend.call('tasks.all', {}), taskRow),
  },
  {
    event: 'agents',
    tables: [...POST_TABLES, 'boosts', 'mailboxes', 'watch.toml'],
    read: (backend) => backend.call('overview.activity', {}),
  },
];

function shaped<Row>(reply: Reply<Row[]>, shape: (row: Row) => unknown): Reply<unknown[]> {
  return reply.ok ? { ...reply, value: reply.value.map(shape) } : reply;
}

/**
 * Keeps one reader up to date until it leaves. A change only marks a topic stale, and each write is
 * awaited, so nothing queues up behind a reader that has stalled.
 */
export async function sendSnapshots(
  backend: Backend,
  stream: SSEStreamingApi,
  isAdmitted: () => boolean,
): Promise<void> {
  const stale = new Set(TOPICS);
  const sent = new Map<Topic, string>();
  let isQuiet = false;
  let quiet: NodeJS.Timeout | undefined;
  let wake = () => {};

  const stopListening = backend.listen(({ tables }) => {
    for (const topic of TOPICS)
      if (tables.some((table) => table === '*' || topic.tables.includes(table))) stale.add(topic);
    if (stale.size > 0) wake();
  });
  stream.onAbort(() => wake());

  async function send(event: string, data: string): Promise<void> {
    await stream.writeSSE({ event, data });
    isQuiet = false;
    clearTimeout(quiet);
    quiet = setTimeout(() => {
      isQuiet = true;
      // Posts expire without a write.
      for (const topic of TOPICS) stale.add(topic);
      wake();
    }, QUIET_MS);
  }

  async function refresh(topic: Topic): Promise<void> {
    const reply = await topic.read(backend);
    const data = JSON.stringify(reply.ok ? reply.value : { error: reply.error.message });
    const digest = hash('sha256', data);
    if (sent.get(topic) === digest) return;
    sent.set(topic, digest);
    await send(reply.ok ? topic.event : 'error', data);
  }

  try {
    while (!stream.aborted && isAdmitted()) {
      for (const topic of TOPICS) if (!stream.aborted && stale.delete(topic)) await refresh(topic);
      if (isQuiet) await send('ping', '{}');
      if (stale.size === 0 && !stream.aborted)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      if (!stream.aborted) await stream.sleep(GATHER_MS);
    }
  } finally {
    clearTimeout(quiet);
    stopListening();
  }
}
