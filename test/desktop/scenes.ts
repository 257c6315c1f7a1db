// The places of the control room, for the screenshots and for the tests that look at all of them.
import { LONG_NAME } from './stores.ts';

// A scene goes to `hash`, selects `row`, presses `key`, types `text` and presses `button`, in that order.

/** The pictures in docs/images. */
export const DOCS = [
  { name: 'needs-you', hash: '#/needs-you', row: 'A screen reader announces' },
  { name: 'board', hash: '#/board' },
  { name: 'bullpen', hash: '#/bullpen' },
  { name: 'memory', hash: '#/memory?q=retry+timeout' },
  { name: 'team', hash: '#/team/docs' },
  { name: 'code', hash: '#/code?q=store' },
  { name: 'calibration', hash: '#/calibration' },
  { name: 'usage', hash: '#/usage' },
  { name: 'repo', hash: '#/repos/mobile' },
  { name: 'palette', hash: '#/board', key: 'Control+k', text: 'label' },
];
export const SAMPLE = [
  ...DOCS,
  { name: 'repo-capabilities', hash: '#/repos/infra' },
  { name: 'trusted-files', hash: '#/repos/infra', button: 'Files' },
  { name: 'run', hash: '#/repos/infra', button: 'Run merged' },
  { name: 'repo-bare', hash: '#/repos/routing' },
  { name: 'card', hash: '#/board/api%231' },
  { name: 'pull', hash: '#/board/web%231' },
  { name: 'merged', hash: '#/board/api%233' },
  { name: 'merge', hash: '#/board/web%231', button: 'Merge' },
  { name: 'deferred', hash: '#/board/infra%232' },
  { name: 'defer', hash: '#/board/infra%232', key: 'd' },
  { name: 'move', hash: '#/board/api%231', key: 'm' },
  { name: 'block', hash: '#/board/api%234', key: 'm', text: '3' },
  { name: 'refused', hash: '#/board/api%234', key: 'm', text: '6' },
  { name: 'force', hash: '#/board/api%234', key: 'm', text: '6', button: 'Close anyway' },
  { name: 'assign', hash: '#/board/api%232', key: 'a' },
  { name: 'new-issue', hash: '#/board', key: 'c' },
  { name: 'new-task', hash: '#/board', key: 't' },
  { name: 'held-wake', hash: '#/needs-you/wake-infra' },
  { name: 'handover', hash: '#/needs-you', row: 'git branch -D' },
  { name: 'handover-ran', hash: '#/needs-you', row: 'git branch -D', button: 'Run it' },
  { name: 'wall', hash: '#/needs-you', row: 'Sign in to the cloud' },
  { name: 'trust', hash: '#/needs-you', row: 'capabilities/snapshots' },
  { name: 'question', hash: '#/needs-you', row: 'When a launch is scrubbed' },
  { name: 'cancel-task', hash: '#/needs-you', row: 'Renew the relay', button: 'Cancel the task' },
  { name: 'manual-wake', hash: '#/needs-you/wake-billing' },
  { name: 'teammate', hash: '#/team/api' },
  { name: 'given-up', hash: '#/team/infra' },
  { name: 'hosts', hash: '#/team?tab=hosts' },
  { name: 'forget-host', hash: '#/team?tab=hosts', button: 'Forget laptop' },
  { name: 'last-screen', hash: '#/team/docs', button: 'Failed' },
  { name: 'history', hash: '#/bullpen?history=1&filter=signals' },
  { name: 'resolve', hash: '#/bullpen', key: 'e' },
  { name: 'chat', hash: '#/bullpen?to=api' },
  { name: 'post', hash: '#/bullpen?to=all' },
  { name: 'identities', hash: '#/memory?tab=identities' },
  { name: 'add', hash: '#/memory', key: 'c' },
  { name: 'retag', hash: '#/memory', key: 't' },
  { name: 'delete', hash: '#/memory', key: '#' },
  { name: 'documents', hash: '#/documents/FR-LABEL-001' },
  { name: 'spec', hash: '#/documents/SPEC-IDEMPOTENCY' },
  { name: 'document-json', hash: '#/documents/FR-BILL-002', key: 'u' },
  { name: 'status', hash: '#/documents/JOURNEY-SEND', key: 's' },
  { name: 'code-indexes', hash: '#/code/routing?tab=indexes' },
  { name: 'code-adoption', hash: '#/code?tab=adoption' },
  { name: 'calibration-agent', hash: '#/calibration?agent=billing&bucket=9', key: 'j' },
  { name: 'witness', hash: '#/calibration?bucket=all&state=emitted', key: 'j', button: 'Witness' },
  {
    name: 'witness-verdict',
    hash: '#/calibration?surface=legion.gate&bucket=all&state=emitted',
    key: 'j',
    button: 'Witness',
  },
  { name: 'calibration-thin', hash: '#/calibration?agent=docs' },
  { name: 'usage-tokens', hash: '#/usage?show=tokens&days=7' },
  { name: 'headroom', hash: '#/usage?tab=limits' },
  { name: 'headroom-peer', hash: '#/usage?tab=limits&host=buildbox' },
  { name: 'audit', hash: '#/audit', button: 'Verify the chain' },
  { name: 'audit-row', hash: '#/audit', key: 'j' },
  { name: 'gates', hash: '#/audit?tab=gates' },
  { name: 'conflicts', hash: '#/audit?tab=conflicts' },
  { name: 'disposition', hash: '#/audit?tab=gates', button: 'Disposition' },
  { name: 'audit-git', hash: '#/audit?repo=routing' },
  { name: 'audit-forced', hash: '#/audit?action=push&outcome=override', key: 'j' },
  { name: 'settings', hash: '#/settings' },
  { name: 'limits', hash: '#/settings?at=wakes', button: 'more limits' },
  { name: 'permissions', hash: '#/settings', button: 'Edit the permissions of docs' },
  { name: 'policy', hash: '#/settings', button: 'Edit the guards and checks of docs' },
  { name: 'new-schedule', hash: '#/settings', button: 'New schedule' },
  { name: 'cluster', hash: '#/settings?at=cluster' },
  { name: 'remove-repo', hash: '#/settings?at=repos', button: 'Remove docs' },
  { name: 'delete-schedule', hash: '#/settings?at=schedules', button: 'Delete Night shift' },
  { name: 'backed-up', hash: '#/settings?at=backups', button: 'Back up now' },
  { name: 'restore', hash: '#/settings?at=backups', button: 'Restore…' },
  { name: 'export', hash: '#/settings?at=backups', button: 'Export…' },
  { name: 'import', hash: '#/settings?at=backups', button: 'Import…' },
  { name: 'doctor', hash: '#/settings?at=doctor', button: 'Check again' },
  { name: 'palette-opened', hash: '#/team', key: 'Control+k' },
  { name: 'palette-agent', hash: '#/team', key: 'Control+k', text: 'bililng' },
  { name: 'palette-nothing', hash: '#/team', key: 'Control+k', text: 'xylophone' },
  { name: 'shortcuts', hash: '#/team', key: '?' },
  { name: 'paused', hash: '#/team/docs', key: 'p' },
];
export const EMPTY = [
  { name: 'first-run', hash: '#/' },
  { name: 'needs-you', hash: '#/', button: 'Skip for now' },
  { name: 'board', hash: '#/board' },
  { name: 'bullpen', hash: '#/bullpen' },
  { name: 'team', hash: '#/team' },
  { name: 'documents', hash: '#/documents' },
  { name: 'code', hash: '#/code' },
  { name: 'adoption', hash: '#/code?tab=adoption' },
  { name: 'calibration', hash: '#/calibration' },
  { name: 'usage', hash: '#/usage' },
  { name: 'headroom', hash: '#/usage?tab=limits' },
  { name: 'repos', hash: '#/repos' },
  { name: 'audit', hash: '#/audit' },
  { name: 'gates', hash: '#/audit?tab=gates' },
  { name: 'memory', hash: '#/memory' },
  { name: 'settings', hash: '#/settings' },
  { name: 'hosts', hash: '#/team?tab=hosts' },
  { name: 'cluster', hash: '#/settings?at=cluster' },
  { name: 'create-cluster', hash: '#/settings', button: 'Create a cluster' },
  { name: 'join-cluster', hash: '#/settings', button: 'Join one' },
];
/** Each view as it opens, on any store. */
export const VIEWS =
  'needs-you team board bullpen memory documents code repos calibration usage audit settings'
    .split(' ')
    .map((name) => ({ name, hash: `#/${name}` }));
export const LONG_WINDED = [
  ...VIEWS,
  { name: 'ask', hash: '#/needs-you', row: 'question' },
  { name: 'card', hash: `#/board/${LONG_NAME}%231` },
  { name: 'move', hash: `#/board/${LONG_NAME}%231`, key: 'm' },
  { name: 'new-task', hash: '#/board', key: 't' },
  { name: 'chat', hash: `#/bullpen?to=${LONG_NAME}` },
  { name: 'filtered', hash: `#/memory?repo=${LONG_NAME}v2` },
  { name: 'identities', hash: '#/memory?tab=identities' },
  { name: 'indexes', hash: '#/code?tab=indexes' },
  { name: 'prediction', hash: '#/calibration?bucket=all&state=emitted', key: 'j' },
  { name: 'audit-row', hash: '#/audit', key: 'j' },
  { name: 'gates', hash: `#/audit?tab=gates&repo=${LONG_NAME}` },
  { name: 'sync', hash: '#/needs-you/sync' },
  { name: 'hosts', hash: '#/team?tab=hosts' },
  { name: 'headroom', hash: '#/usage?tab=limits' },
  { name: 'change-cluster', hash: '#/settings?at=cluster', button: 'Change…' },
  { name: 'schedules', hash: '#/settings', button: 'New schedule' },
  { name: 'palette', hash: '#/team', key: 'Control+k', text: 'customer' },
];

/** Waits until a round trip to the core and a frame change nothing on the page. */
export async function settle(page) {
  await page.getByRole('heading').first().waitFor();
  await page.evaluate(async () => {
    const waiting = '[role=status][aria-label=Loading], [role=listbox][aria-busy=true]';
    for (let before = ''; before !== document.body.innerHTML || document.querySelector(waiting); ) {
      before = document.body.innerHTML;
      await window.legion.call('repos.list', {});
      await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
    }
  });
}

export async function enter(page, { hash, row, key, text, button }) {
  if (await page.locator('dialog[open]').count()) await page.keyboard.press('Escape');
  await page.evaluate((to) => {
    document.activeElement.blur();
    location.assign(to);
  }, hash);
  await settle(page);
  if (row) await page.getByRole('option', { name: row }).first().click();
  if (key) await page.keyboard.press(key);
  if (text) await page.keyboard.type(text);
  if (button) await page.getByRole('button', { name: button, disabled: false }).first().press('Enter');
  await settle(page);
}

export const resize = (page, width) => page.setViewportSize({ width, height: (width * 10) / 16 });
