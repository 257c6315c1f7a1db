import { preview } from '../../main/core/platform/text.ts';
import { scheduleOperations as operations } from '../../main/core/schedules/operations.ts';
import type { Schedule } from '../../main/core/schedules/schedule.ts';
import { group, verb } from '../command.ts';

const WHILE_RUNNING =
  'Schedules fire only while the app or the daemon runs; `legion daemon-spawn` starts one.';

const changed =
  (did: string) =>
  ({ id, next_run }: Schedule) =>
    `${did} schedule ${id}${next_run ? ` (next run: ${minuteOf(next_run)})` : ''}`;

export const commands = [
  group({
    name: 'schedule',
    summary: 'Post to the bullpen, or wake an agent, at set times',
    about: WHILE_RUNNING,
    examples: ['legion schedule list'],
    leadsTo: ['create', 'list', 'update', 'enable', 'disable', 'delete'],
  }),
  verb({
    name: 'schedule create',
    summary: 'Add a schedule',
    about: `Prints its id. The text is posted as --repo; a signal to that repo itself comes from legion-watch. Runs that were missed fire once, and only inside the window. ${WHILE_RUNNING}`,
    examples: [
      'legion schedule create --name standup --cron 09:00 --repo api --command "What is everyone on today?"',
      'legion schedule create --name "night shift" --cron "*/120m" --repo web --active-start 23:00 --active-end 07:00 --tz Europe/Berlin --command "@web request -- Free time: try an idea, and post what you found"',
    ],
    operation: operations['schedules.create'],
    text: ({ id }) => id,
  }),
  verb({
    name: 'schedule list',
    summary: 'List the schedules, with their next and last runs',
    about: WHILE_RUNNING,
    examples: ['legion schedule list', 'legion schedule list --repo api --json'],
    operation: operations['schedules.list'],
    text: (schedules) => schedules.map(renderSchedule).join('\n'),
  }),
  verb({
    name: 'schedule update',
    summary: 'Change a schedule',
    about: 'What is not given stays. A change to its times counts the next run from now.',
    examples: [
      'legion schedule update --id 019b5a2e --cron 10:00',
      'legion schedule update 019b5a2e --clear-window',
    ],
    operation: operations['schedules.update'],
    bare: 'id',
    text: changed('updated'),
  }),
  verb({
    name: 'schedule enable',
    summary: 'Turn a schedule on',
    about: 'Nothing fires for the time that it was off.',
    examples: ['legion schedule enable --id 019b5a2e'],
    operation: operations['schedules.enable'],
    bare: 'id',
    text: changed('enabled'),
  }),
  verb({
    name: 'schedule disable',
    summary: 'Turn a schedule off, and keep it',
    examples: ['legion schedule disable --id 019b5a2e'],
    operation: operations['schedules.disable'],
    bare: 'id',
    text: changed('disabled'),
  }),
  verb({
    name: 'schedule delete',
    summary: 'Delete a schedule; its posts stay',
    examples: ['legion schedule delete --id 019b5a2e'],
    operation: operations['schedules.delete'],
    bare: 'id',
    text: ({ id }) => `deleted schedule ${id}`,
  }),
];

const minuteOf = (stamp: string) => `${stamp.slice(0, 16).replace('T', ' ')} UTC`;

function renderSchedule(schedule: Schedule): string {
  const { id, name, repo, cron, tz, active_start, active_end, enabled, next_run, last_run } = schedule;
  const times = `${cron}${active_start ? `, active ${active_start}-${active_end}` : ''} ${tz}`;
  const remarks = {
    posts: schedule.command,
    'next run': next_run && minuteOf(next_run),
    'last run': last_run ? minuteOf(last_run) : 'never',
    'last error': schedule.last_error,
  };
  return [
    `- [${enabled ? 'enabled' : 'disabled'}] ${name} (${times}) as ${repo} (id: ${id})`,
    ...Object.entries(remarks).flatMap(([label, value]) =>
      value ? [`  ${label}: ${preview(value, 2000)}`] : [],
    ),
  ].join('\n');
}
