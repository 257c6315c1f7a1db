import { test } from 'vitest';
import { createMachines } from '../../support/machines.ts';
import { missingNats } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { button, expect, goTo, openView, region } from './room.ts';

skipWhen(missingWindow() ?? missingNats);

test('Team says which machine has an agent and where a wake ran, and Needs you that the link is cut', async () => {
  const { desk, mini } = await createMachines({ desk: { repos: ['web'] }, mini: { repos: ['api'] } });
  mini.act('api', { stays: true });
  await mini.daemon();
  await desk.ask('web', 'api');
  const page = await openView(desk.box, '#/team/api');
  await expect(region(page, 'Waiting signals')).toContainText('Its agent is awake on mini');

  await mini.call('watch.stop', { agent: 'api' });
  await region(page, 'Wakes')
    .getByRole('button', { name: /^Stopped/ })
    .click();
  await expect(page.getByRole('dialog')).toContainText('in api on mini');
  await button(page.getByRole('dialog'), 'Close').click();
  await expect.poll(desk.holders).toEqual([]);

  desk.relay.cut();
  await desk.ask('web', 'api');
  await goTo(page, 'Needs you');
  const held = region(page, 'Held wake');
  await expect(held).toContainText('cut off from the cluster, and its agent may be woken on mini');
  await expect(button(held, 'Wake')).toBeHidden();
  desk.relay.mend();
  await expect(held).toBeHidden();
});
