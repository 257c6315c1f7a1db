import { expect, test } from 'vitest';
import { coalesce } from '../../renderer/host/coalesce.ts';

test('a burst during a run costs one more run, which starts after it', async () => {
  const log = [];
  const trigger = coalesce(async () => {
    log.push('start');
    await Promise.resolve();
    log.push('end');
  });
  await Promise.all([trigger(), trigger(), trigger(), trigger()]);
  expect(log).toEqual(['start', 'end', 'start', 'end']);
});

test('a run that fails does not block the next', async () => {
  let runs = 0;
  const trigger = coalesce(async () => {
    if (++runs === 1) throw new Error('First');
  });
  await expect(trigger()).rejects.toThrow('First');
  await trigger();
  expect(runs).toBe(2);
});
