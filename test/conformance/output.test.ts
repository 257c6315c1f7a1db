import { expect, test } from 'vitest';
import { MAX_LIMIT } from '../../main/core/operation/limit.ts';
import { fillLog } from '../support/audit.ts';
import { createCore } from '../support/core.ts';
import { ONE_ID, openTerminal } from './terminal.ts';

test('a listing with nothing in it prints nothing, and exits 0', () => {
  const { box, prints } = openTerminal();
  const cwd = box.repo('myproject');
  for (const verb of [
    ...['audit', 'whatami', 'consult --context x', 'work', 'issue list', 'pr list', 'task list'],
    ...[
      'document list',
      'schedule list',
      'quality-gate list',
      'quality-gate stats',
      'quality-gate finding-list',
    ],
    ...['uncertainty orphans', 'uncertainty calibration', 'telemetry summary', 'telemetry etc-summary'],
    ...['mesh headroom', 'usage', 'index --status', 'index --logs'],
  ])
    prints(`legion ${verb}`, '', { cwd });
});

test('a write to several repos goes on after a failure, and then exits 1', () => {
  const { run, refuses } = openTerminal();
  run('legion reflect --repo one --whoami --text "I am the first"');
  expect(refuses('legion reflect --repo one,two --whoami --text "I am new"', /one/).stdout).toMatch(ONE_ID);
});

test('a number is decimal, and an issue may have its hash sign', () => {
  const { run, prints, misused } = openTerminal();
  run('legion issue create --repo myproject --title First');
  prints("legion issue view --repo myproject --id '#1'", /^# First #1/);
  for (const number of ['0x1', '0b1', 'Infinity', "''"])
    misused(`legion issue view --repo myproject --id ${number}`, /whole number/);
});

test('an audit listing that the largest --limit cuts says how to get the rest', () => {
  const { box, warns } = openTerminal();
  const { core } = createCore({ box });
  core.store.write(() => fillLog(core, MAX_LIMIT + 1));
  expect(warns(`legion audit --limit ${MAX_LIMIT} | wc -l`, /older rows.*--csv/).stdout.trim()).toBe(
    `${MAX_LIMIT}`,
  );
  warns('legion audit', /^$/);
});
