import { onTestFinished } from 'vitest';
import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { createSandbox } from './sandbox.ts';

export const OPERATOR = { kind: 'operator' };
export const agent = (name, sessionId = null) => ({ kind: 'agent', name, sessionId });

/** The core in this process, on a real store in a sandbox, with a clock that the test can move. */
export function createCore({ box = createSandbox(), cwd = null, env = {}, store = {} } = {}) {
  let offset = 0;
  const opened = openCore(loadConfig({ ...box.env, ...env }, cwd), store);
  const core = { ...opened, clock: () => new Date(Date.now() + offset) };
  onTestFinished(() => core.store.close());

  /** The whole reply: `ok`, `value` or `error`, and `notices`. */
  const attempt = (name, input = {}, actor = OPERATOR) => dispatch(core, actor, name, input);

  /** The value of an operation that has to succeed. */
  async function call(name, input, actor) {
    const reply = await attempt(name, input, actor);
    if (!reply.ok) throw new Error(`${reply.error.code}: ${reply.error.message}`);
    return reply.value;
  }

  /** The id that a reflect, post, signal or checkpoint stored. */
  const idOf = async (name, input, actor) => (await call(name, input, actor)).stored[0].id;

  function advance(ms) {
    offset += ms;
  }

  return { box, core, attempt, call, idOf, advance };
}
