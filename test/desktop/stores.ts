// What the scenes are set on. Each `fill` takes a throwaway home, and gives the variables that the window needs.
import fs from 'node:fs';
import path from 'node:path';
import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { recordRefusal } from '../../main/core/cluster/link/refusals.ts';
import { indexRepo } from '../../main/core/code/indexing/run.ts';
import { createCheckout, withoutGitSettings } from '../../main/core/demo/checkouts.ts';
import { REPOS } from '../../main/core/demo/content/index.ts';
import { seedDemo } from '../../main/core/demo/seed.ts';
import { HOUR, stamp } from '../../main/core/platform/clock.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { addPeer } from '../support/peers.ts';

async function filling(env, fill) {
  const core = openCore(loadConfig(env, null));
  await fill(core).finally(() => core.store.close());
  // The sample team's window wakes nobody.
  return { LEGION_DEMO: '1' };
}

export const fillSample = ({ env, home }) =>
  filling(env, async (core) => {
    await seedDemo(core, path.join(home, 'moonpost'));
    for (const { name } of REPOS) await indexRepo(core, name, { signal: new AbortController().signal });
  });

/** Near the limit of 100 characters, and with nowhere to break. */
export const LONG_NAME = 'customer_notification_service_'.repeat(3);
const WORD = 'AbstractSingletonProxyFactoryBean'.repeat(6);
const TEXT = `${WORD} at https://example.invalid/${WORD}\n\n\`\`\`\n${WORD}\n\`\`\``;

/** Two repos whose names and every word are too long for the place that shows them. */
export const fillLongWinded = ({ env, home }) =>
  filling(withoutGitSettings(env, home), async (core) => {
    async function call(name, input) {
      const reply = await dispatch(core, { kind: 'operator' }, name, input);
      if (!reply.ok) throw new Error(`${name}: ${reply.error.message}`);
      return reply.value;
    }
    const [repo, other] = [LONG_NAME, `${LONG_NAME}v2`];
    const tag = WORD.slice(0, 60);
    for (const name of [repo, other])
      await call('watch.add', { path: createCheckout(core, home, { name, branch: tag }), name });
    await call('memory.reflect', { repo, text: TEXT, whoami: true });
    await call('memory.reflect', { repo: other, text: TEXT, domain: tag, tags: tag });
    await call('checkpoint.save', { repo, text: TEXT });
    await call('team.signal', { repo: other, to: repo, verb: 'question', note: WORD });
    await call('team.signal', { repo, to: 'operator', verb: 'question', note: WORD });
    await call('tasks.create', { from: repo, to: 'operator', text: TEXT, context: TEXT });
    const body = `${TEXT}\n\n## Acceptance criteria\n- ${WORD}\n`;
    await call('issues.create', { repo, title: WORD, body, labels: tag.slice(0, 50) });
    await call('work.start', { repo, number: 1 });
    const verdicts = JSON.stringify([{ criterion: WORD, verdict: 'uncertain', evidence: TEXT }]);
    await call('gates.verify', { repo, issue: 1, verdicts });
    const schema = {
      $schema: 'http://json-schema.org/draft-07/schema#',
      title: WORD,
      type: 'object',
      'x-doc-type': 'note',
      properties: { title: { type: 'string' } },
    };
    await call('documents.create', {
      'doc-type': 'schema',
      id: 'note',
      owner: repo,
      payload: JSON.stringify(schema),
    });
    const payload = JSON.stringify({ title: WORD, description: TEXT, [WORD]: [WORD] });
    await call('documents.create', { 'doc-type': 'note', id: tag, owner: repo, surface: tag, payload });
    await call('schedules.create', { name: tag, cron: '09:00', repo, command: WORD });
    await call('uncertainty.emit', {
      ...{ repo, model: tag, surface: tag, 'feature-key': tag, 'input-fingerprint': tag },
      ...{ 'claimed-confidence': 0.8, payload: JSON.stringify({ about: WORD }) },
    });
    troubleCluster(core);
  });

/** All that can be wrong with a cluster at once. With no server in its settings, it connects nowhere. */
function troubleCluster(core) {
  const settings = `enabled = true\nsecret = "${'5e'.repeat(32)}"\ninstance_id = "${LONG_NAME}"\n`;
  fs.writeFileSync(core.config.paths.clusterToml, settings, { mode: 0o600 });
  const agents = [LONG_NAME, `${LONG_NAME}v3`];
  addPeer(core, LONG_NAME, {
    node: 'twin',
    agents,
    repos: agents,
    offset: HOUR,
    five: 97,
    cpu: 40,
    unsent: 1200,
  });
  const refused = { kind: 'bad-row', node: 'twin', lane: 'rows', seq: 1, detail: WORD };
  core.store.write((tx) => recordRefusal(tx, refused, stamp(core.clock())));
}
