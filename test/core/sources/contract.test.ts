import { describe, expect, test } from 'vitest';
import { DAY, stamp } from '../../../main/core/platform/clock.ts';
import { knownIssue, knownIssues, sourceState } from '../../../main/core/sources/cache.ts';
import { RETRY_WINDOW_MS } from '../../../main/core/sources/source.ts';
import { createSource, failureOf, numbersOf, OPEN } from '../../support/sources.ts';

const STAMP = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);

describe.each(['local', 'github'])('the %s source', (kind) => {
  test('gives an issue back as it was written, byte for byte', async () => {
    const { source, create, core } = await createSource(kind);
    const body = '\uFEFF## Done when:\r\n- [x] 缓存 {x} :y 😀  \r\n\r\n```\n"9007199254740993n"\n```\n\n';
    const fields = { title: 'A "quoted" <title>', body, labels: ['bug', 'a b'], assignees: ['test-user'] };
    const { issue, changed } = await create(fields);
    expect(changed).toBe(true);
    expect(issue).toEqual({
      ...fields,
      key: kind === 'local' ? expect.stringMatching(/^local:/) : 'github:acme/api#1',
      number: 1,
      state: 'open',
      url: expect.stringMatching(/api\/issues\/1$/),
      created_at: STAMP,
      updated_at: STAMP,
      closed_at: null,
    });
    expect(await source.view(1)).toEqual(issue);
    for (const _time of ['first', 'again']) expect(await source.list(OPEN)).toEqual([issue]);
    expect(sourceState(core, 'api')).toMatchObject({ kind, slug: source.slug, error: null });
  });

  test('lists the newest first, by state and by every label in any case', async () => {
    const { source, create, apply } = await createSource(kind);
    await create({ title: 'One', labels: ['Bug', 'C++ & co'] });
    await create({ title: 'Two', labels: ['bug', 'a,b'] });
    await create({ title: 'Three' });
    await apply({ kind: 'close', number: 3 });
    const list = async (state, ...labels) => numbersOf(await source.list({ state, labels }));
    expect(await list('open')).toEqual([2, 1]);
    expect(await list('closed')).toEqual([3]);
    expect(await list('all')).toEqual([3, 2, 1]);
    expect(await list('all', 'BUG')).toEqual([2, 1]);
    expect(await list('all', 'bug', 'c++ & co')).toEqual([1]);
    expect(await list('all', 'a,b')).toEqual([2]);
    expect(await list('all', 'other')).toEqual([]);
  });

  test('says that a number it does not have is not found, and writes nothing', async () => {
    const { source, create, apply, told } = await createSource(kind);
    const changes = ['close', 'reopen', 'edit', 'comment'].map((kind) => ({ kind, number: 9, body: 'x' }));
    const calls = [source.view(9), source.children(9), source.comments(9), create({ parent: 9 })];
    for (const failure of await Promise.all([...calls, ...changes.map((one) => apply(one))].map(failureOf)))
      expect(failure).toMatch(/^IssueNotFound: .*no issue #9/);
    expect(told).toEqual([]);
    expect(await source.list(OPEN)).toEqual([]);
  });

  test('edits only the field given, and can empty a body', async () => {
    const { create, apply } = await createSource(kind);
    await create({ body: 'Body' });
    const edit = (fields) => apply({ kind: 'edit', number: 1, ...fields });
    expect(await edit({ title: 'New' })).toMatchObject({
      changed: true,
      issue: { title: 'New', body: 'Body' },
    });
    expect(await edit({ title: 'New', body: 'Body' })).toMatchObject({ changed: false });
    expect(await edit({ body: '' })).toMatchObject({ changed: true, issue: { title: 'New', body: '' } });
  });

  test('closes and reopens with a comment, once for each real change', async () => {
    const { source, create, apply } = await createSource(kind);
    await create();
    const close = () => apply({ kind: 'close', number: 1, comment: 'Done' });
    expect(await close()).toMatchObject({ changed: true, issue: { state: 'closed', closed_at: STAMP } });
    expect(await close()).toMatchObject({ changed: false, issue: { state: 'closed' } });
    expect(await apply({ kind: 'reopen', number: 1 })).toMatchObject({
      issue: { state: 'open', closed_at: null },
    });
    await close();
    await apply({ kind: 'comment', number: 1, body: 'Later' });
    expect(await source.comments(1)).toEqual(
      ['Done', 'Done', 'Later'].map((body) => ({ author: expect.any(String), body, created_at: STAMP })),
    );
  });

  test('keeps sub-issues in order, each under its own parent', async () => {
    const { source, create } = await createSource(kind);
    for (const title of ['First parent', 'Second parent']) await create({ title });
    await create({ title: 'Write tests', parent: 1 });
    await create({ title: 'Write tests', parent: 2 });
    await create({ title: 'Write docs', parent: 1 });
    expect(await create({ title: 'Write tests', parent: 2 })).toMatchObject({
      changed: false,
      issue: { number: 4 },
    });
    expect(await create({ title: 'Write tests' })).toMatchObject({ changed: true, issue: { number: 6 } });
    expect(numbersOf(await source.children(1))).toEqual([3, 5]);
    expect(numbersOf(await source.children(2))).toEqual([4]);
    expect(await source.children(3)).toEqual([]);
  });

  test('takes a repeated create for a retry, unless the first is different, closed or old', async () => {
    const { create, apply, advance } = await createSource(kind);
    await create();
    expect(await create()).toMatchObject({ changed: false, issue: { number: 1 } });
    expect(await create({ body: 'Other' })).toMatchObject({ changed: true, issue: { number: 2 } });
    await apply({ kind: 'close', number: 1 });
    expect(await create()).toMatchObject({ changed: true, issue: { number: 3 } });
    advance(RETRY_WINDOW_MS + 2000);
    expect(await create()).toMatchObject({ changed: true, issue: { number: 4 } });
  });

  test('tells the ledger in order, and writes nothing that it refuses', async () => {
    const { source, create, apply, told } = await createSource(kind);
    const attempt = kind === 'github' ? ['attempt'] : [];
    const { issue } = await create();
    expect(told.splice(0)).toEqual([...attempt, 'done']);
    const check = (current) => {
      throw new Error(`Not ${current.key}`);
    };
    for (const kind of ['close', 'edit', 'comment'])
      await expect(apply({ kind, number: 1, body: 'x', comment: 'x' }, { check })).rejects.toThrow(
        `Not ${issue.key}`,
      );
    expect([await source.view(1), await source.comments(1), told]).toEqual([issue, [], []]);
    await apply({ kind: 'close', number: 1 });
    await apply({ kind: 'close', number: 1 });
    expect(told).toEqual(['check', ...attempt, 'done', 'check', 'done']);
  });

  test('has the cache up to date by the time that the ledger hears of a change', async () => {
    const { source, create, apply, core } = await createSource(kind);
    const seen = [];
    const done = () => seen.push(knownIssue(core, 'API', 1));
    await create({ body: '## Done when\n- One' }, { done });
    await apply({ kind: 'edit', number: 1, body: '## Done when\n- Two' }, { done });
    await apply({ kind: 'close', number: 1 }, { done });
    expect(seen.map(({ state, outline }) => [state, ...outline.criteria])).toEqual([
      ['open', 'One'],
      ['open', 'Two'],
      ['closed', 'Two'],
    ]);
    expect(knownIssues(core, 'api')).toEqual([]);
    expect(knownIssues(core, 'api', stamp(core.clock(), -DAY))).toMatchObject([
      { ...(await source.view(1)), body: '', repo: 'api', slug: source.slug, pulls: [] },
    ]);
  });
});
