import { expect, test } from 'vitest';
import { createSandbox } from '../../support/sandbox.ts';
import { createTeam } from '../../support/team.ts';

test('manifests are laid over the built-in verbs in name order, and their rules hold', async () => {
  const box = createSandbox();
  box.write('verbs/b.toml', '\uFEFF[verbs.deploy]\r\nshape = "wake"\r\nrequired_fields = ["env"]\r\n');
  box.write('verbs/a.toml', '[verbs.deploy]\nshape = "record"\n[verbs.question]\nshape = "maybe-close"\n');
  const { signal, pending, refusal } = createTeam({ box, env: { LEGION_VERBS_DIR: `${box.home}/verbs` } });
  expect(await refusal('team.signal', { repo: 'api', to: 'web', verb: 'deploy' })).toContain('needs "env"');
  for (const verb of ['deploy', 'question', 'request'])
    await signal('api', 'web', verb, { details: 'env:prod' });
  expect((await pending('web')).map(({ verb }) => verb)).toEqual(['deploy', 'request']);
});

test.each([
  ['[verbs.x', /line 1/],
  ['', /no \[verbs/],
  ['[verbs.question]\nshape = "record"\n[verbs.x]\nshape = "loud"', /needs shape/],
  ['[verbs.x]\nshape = "wake"\nrequired_fields = "env"', /list of strings/],
])('the broken manifest %j is skipped whole, with a warning', async (source, message) => {
  const { box, attempt } = createTeam();
  box.write(`${box.data}/verbs/mine.toml`, source);
  const { value, notices } = await attempt('team.verbs');
  expect(notices).toEqual([expect.stringMatching(message)]);
  expect(notices[0]).toContain('mine.toml');
  expect(value).toContainEqual({ name: 'question', wakes: true, required: [] });
});

test.each([
  ['a file in place of the folder', 'verbs', 'verbs'],
  ['a folder in place of a manifest', 'verbs/mine.toml/x', 'mine.toml'],
])('%s is named, and signals still go out', async (_what, file, named) => {
  const { box, notices, pending } = createTeam();
  box.write(`${box.data}/${file}`, '');
  expect(await notices('team.signal', { repo: 'api', to: 'operator', verb: 'question' })).toEqual([
    expect.stringContaining(named),
  ]);
  expect(await pending('operator')).toHaveLength(1);
});
