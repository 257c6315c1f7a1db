import { expect, test } from 'vitest';
import { HOUR } from '../../../../main/core/platform/clock.ts';
import { createPair, meet } from '../../../support/nodes.ts';
import { createPulls, mappingOf } from '../../../support/pulls.ts';
import { texts } from '../../../support/team.ts';
import { API, bodyOf, pass, unsure } from '../../../support/work.ts';

const CRITERION = 'It retries';

test('of two issues with one number the later moves, and its gate, request, claim, deferral and tasks go with it', async () => {
  const [a, b] = await createPair();
  await b.inbox('api');
  await a.create({ title: 'Stays', body: bodyOf(CRITERION) });
  await b.create({ title: 'Moves', body: bodyOf(CRITERION) });
  await b.call('work.start', b.on(1), API);
  await b.verify(1, unsure(CRITERION));
  await b.call('work.defer', { repo: 'api', 'work-item': '1', until: '2w' });
  await b.call('tasks.create', { from: 'web', to: 'api', text: 'Then this', after: 'api#1' });
  await meet(a, b);

  for (const node of [a, b]) {
    const { store } = node.core;
    expect(store.column('SELECT title FROM issues ORDER BY number')).toEqual(['Stays', 'Moves']);
    expect([(await node.gate(1)).state, (await node.gate(2)).state]).toEqual(['absent', 'routed']);
    expect(store.column('SELECT skill FROM gates')).toEqual(['legion-verify:issue-api#2']);
    expect(await node.waiting()).toMatchObject([{ number: 2, url: 'legion://api/issues/2' }]);
    expect(await node.refusal('work.release', node.on(1))).toMatch(/Nobody is on #1/);
    expect(store.column('SELECT work_item_id FROM deferrals')).toEqual(['2']);
    expect(store.column("SELECT after ->> '$[0].number' FROM tasks")).toEqual([2]);
    expect(store.column('SELECT body FROM issue_comments')).toEqual([
      expect.stringMatching(/had the number 1/),
    ]);
  }
  await a.call('work.release', a.on(2), API);
  expect(texts(await b.inbox('api')).filter((text) => text.includes('#1 is now #2: Moves'))).toHaveLength(1);
});

test('a pull request closes the issue that it meant, whatever its body and its commit call it', async () => {
  const repo = await createPulls('local');
  const [a, b] = await createPair(repo);
  b.advance(-2 * HOUR);
  await b.create({ title: 'Unrelated' });
  await a.file(CRITERION);
  const body = `${mappingOf(CRITERION)}\nCloses #1\n`;
  await repo.open({ body, message: 'Retry\n\nFixes #1' });
  await a.call('quality.write-check', { repo: 'api', issue: 1, body }, API);
  await a.verify(1, pass(CRITERION));
  await meet(a, b);

  const checked = "SELECT details ->> 'issue' FROM gates WHERE details ->> 'digest' NOT NULL";
  expect(b.core.store.column(checked)).toEqual([3]);
  await repo.pr('edit', 2, { body: `${body}\nIt is ready.\n`, issue: 3 });
  await repo.pr('merge', 2);
  expect([await repo.stateOf(1), await repo.stateOf(3)]).toEqual(['open', 'closed']);
});
