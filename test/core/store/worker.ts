// A real process for the tests of many at once: `node worker.ts <role> <name> [count]`. It says `ready`,
// waits for a line on standard input so that all start together, and prints each id it is given.
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { invoke } from '../../../main/core/api/invoke.ts';
import { openCore } from '../../../main/core/api/open.ts';
import { memoryOperations } from '../../../main/core/memory/operations.ts';
import { loadConfig } from '../../../main/core/platform/config.ts';
import { MIGRATIONS } from '../../../main/core/store/migrations/index.ts';
import { teamOperations } from '../../../main/core/team/operations.ts';

const [role, name, count] = process.argv.slice(2);
const operations = { ...memoryOperations, ...teamOperations };
// It would fail if it ran twice.
const upgrade = { name: 'upgrade', sql: 'CREATE TABLE upgraded (n INTEGER) STRICT' };
const core = openCore(loadConfig(process.env, null), {
  migrations: role === 'upgraded' ? [...MIGRATIONS, upgrade] : MIGRATIONS,
});
const say = (line) => fs.writeSync(1, `${line}\n`);

async function call(operation, input) {
  const reply = await invoke(core, { kind: 'agent', name, sessionId: null }, operations[operation], {
    repo: name,
    ...input,
  });
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value;
}

async function write() {
  for (let n = 0; n < Number(count); n++) {
    const { stored } = await call(n % 2 ? 'memory.reflect' : 'team.post', {
      text: `@reader info -- note ${n} of ${name}`,
    });
    say(stored[0].id);
    await setTimeout(1);
  }
}

/** Takes mail until its standard input ends, and then until there is none. */
async function read() {
  for (;;) {
    const last = process.stdin.readableEnded;
    const { mail } = await call('team.inbox');
    for (const { id } of mail) say(id);
    if (last && mail.length === 0) return;
    await setTimeout(1);
  }
}

/** Keeps the write lock, in the middle of a write, until it is killed. */
function hold() {
  core.store.write((tx) => {
    tx.run("INSERT INTO repos VALUES ('uncommitted')");
    say('holding');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  });
}

say('ready');
await once(process.stdin, 'data');
await { write, upgraded: write, read, hold }[role]();
core.store.close();
process.stdin.destroy();
