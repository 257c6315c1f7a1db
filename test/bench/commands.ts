import path from 'node:path';
import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { createAsker, REPOS } from './large-store.ts';
import { emptyNode, interleave, median, peakMegabytes, percentile, result, timeNode } from './measure.ts';

const ROUNDS = 30;
const QUERIES = 300;

/** Cold commands, started as an agent starts them: through the launcher, inside a repo, with no --repo. */
export async function coldCommands({ home, tmp, env }, size) {
  const launcher = path.join(env.LEGION_DATA_DIR, 'launcher/legion.cjs');
  const { words, text } = createAsker(3, size);

  const commandsWith = (nodeFlags) => {
    const run = (round, args, options) =>
      timeNode([...nodeFlags, launcher, ...args], {
        env,
        cwd: path.join(home, REPOS[round % REPOS.length]),
        ...options,
      });
    const start = (round) =>
      JSON.stringify({ hook_event_name: 'SessionStart', source: 'startup', session_id: `bench-${round}` });
    return {
      '`legion hook` SessionStart': (round) =>
        run(round, ['hook'], { input: start(round), expect: 'WHO YOU ARE' }),
      '`legion post`': (round) => run(round, ['post', '--text', text(500)], { expect: '-' }),
      '`legion recall`': (round) => run(round, ['recall', '--context', words(5)], { expect: 'score:' }),
    };
  };
  const { node, ...times } = await interleave(
    { node: emptyNode({ tmp, env }), ...commandsWith([]) },
    ROUNDS,
    2,
  );
  const N = median(node);
  return Object.keys(times).flatMap((name) => {
    const megabytes = peakMegabytes(tmp, (nodeFlags) => commandsWith(nodeFlags)[name](0));
    return [
      result(`${name}, cold`, median(times[name]), { base: N, budget: 3 }),
      result(`${name}, peak memory`, megabytes, { base: 1, budget: 100, unit: 'MB', measuredIn: 'MB' }),
    ];
  });
}

/** Searches in a process that stays up, as `legion mcp` and the window do. */
export async function warmSearches({ env }, N, size, basis) {
  const core = openCore(loadConfig(env, null));
  const { words } = createAsker(4, size);
  let misses = 0;
  const timed = (name, input) => async (round) => {
    const began = performance.now();
    const reply = await dispatch(core, { kind: 'operator' }, name, {
      ...input(round),
      context: words(3 + (round % 6)),
    });
    if (!reply.ok) throw new Error(reply.error.message);
    // In a small repo, a few queries match nothing.
    if (reply.value.reflections[0]?.basis !== basis && ++misses > QUERIES / 10)
      throw new Error(`${name} keeps finding nothing by ${basis}`);
    return performance.now() - began;
  };
  const { recall, consult } = await interleave(
    {
      recall: timed('memory.recall', (round) => ({ repo: REPOS[round % REPOS.length] })),
      consult: timed('memory.consult', () => ({})),
    },
    QUERIES,
    20,
  );
  core.store.close();
  return [
    result(`Warm ${basis} \`recall\`, p95`, percentile(recall, 0.95), { base: N, budget: 0.5 }),
    result(`Warm ${basis} \`consult\`, p95`, percentile(consult, 0.95), { base: N, budget: 3 }),
  ];
}
