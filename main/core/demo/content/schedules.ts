import { DAY, HOUR } from '../../platform/clock.ts';
import type { Step } from '../script.ts';
import { infra, operator } from './cast.ts';

export const SCHEDULES: Step[] = [
  operator.call(0, 'schedules.create', {
    name: 'Morning round',
    cron: '09:00',
    repo: 'operator',
    command: 'Good morning. Post what you are on today, and what is in your way.',
  }),
  operator.call(0, 'schedules.create', {
    name: 'Night shift',
    cron: '*/120m',
    repo: 'web',
    'active-start': '23:00',
    'active-end': '07:00',
    tz: 'Europe/Berlin',
    command:
      '@web request -- Leave the board alone tonight. Follow an idea of your own, and post what came of it.',
  }),
  infra.call(
    2 * DAY,
    'schedules.create',
    {
      name: 'Watch the staging upgrade',
      cron: '*/30m',
      repo: 'infra',
      command: '@infra request -- Check replication lag on staging',
    },
    'lag',
  ),
  infra.call(2 * DAY - 1, 'schedules.disable', { id: '#lag' }),

  infra.call(5 * HOUR, 'work.defer', {
    'work-item': '2',
    repo: 'infra',
    until: '9d',
    note: 'No launch is planned for that week',
  }),
];
