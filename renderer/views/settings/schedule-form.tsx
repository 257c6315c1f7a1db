import { useId, useState } from 'react';
import type { Schedule } from '../../../main/core/schedules/schedule.ts';
import { TABLES } from '../../host/changes.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Field, Input, optionsOf, Select, TextField } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { Faint } from '../../kit/layout.tsx';
import { OPERATOR } from '../../kit/names.ts';
import styles from './schedules.module.css';

/** Edits `schedule`, or creates one when that is null. */
export function ScheduleForm({ schedule, onClose }: { schedule: Schedule | null; onClose(): void }) {
  const { data: repos = [] } = useQuery('repos.list', {}, TABLES.repos);
  const [fields, setFields] = useState({
    name: schedule?.name ?? '',
    command: schedule?.command ?? '',
    repo: schedule?.repo ?? OPERATOR,
    cron: schedule?.cron ?? '',
    tz: schedule?.tz ?? 'UTC',
    start: schedule?.active_start ?? '',
    end: schedule?.active_end ?? '',
  });
  const bound = (name: keyof typeof fields) => ({
    value: fields[name],
    onChange: (value: string) => setFields((old) => ({ ...old, [name]: value })),
  });
  const action = useAction('inline');

  const [start, end] = [fields.start.trim() || undefined, fields.end.trim() || undefined];
  async function save() {
    const { name, command, repo, cron } = fields;
    const input = {
      name,
      command,
      repo,
      cron,
      tz: fields.tz.trim() || 'UTC',
      'active-start': start,
      'active-end': end,
    };
    const saved = schedule
      ? await action.run('schedules.update', { ...input, id: schedule.id, 'clear-window': !start && !end })
      : await action.run('schedules.create', input);
    if (saved) onClose();
  }

  return (
    <FormDialog
      title={schedule ? 'Edit the schedule' : 'New schedule'}
      wide
      confirm={schedule ? 'Save' : 'Create'}
      action={action}
      onSubmit={save}
      onClose={onClose}
    >
      <div className={styles.fields}>
        <TextField label="Name" required {...bound('name')} />
        <Field label="Post as">
          {(id) => (
            <Select
              id={id}
              label="Post as"
              options={[{ value: OPERATOR, label: 'You' }, ...optionsOf(repos)]}
              {...bound('repo')}
            />
          )}
        </Field>
      </div>
      <TextField
        label="Text to post"
        rows={3}
        required
        placeholder={`To wake an agent, write a signal: @${repos[0] ?? 'api'} request -- Triage the new issues`}
        {...bound('command')}
      />
      <div className={styles.times}>
        <TextField label="When" required placeholder="09:00 or */30m" {...bound('cron')} />
        <TextField label="Active from" placeholder="23:00" required={Boolean(end)} {...bound('start')} />
        <TextField label="Active until" placeholder="07:00" required={Boolean(start)} {...bound('end')} />
        <ZoneField {...bound('tz')} />
      </div>
      <Faint>
        A time of day fires daily, and */30m every 30 minutes. The active hours are optional, and may cross
        midnight.
      </Faint>
    </FormDialog>
  );
}

function ZoneField({ value, onChange }: { value: string; onChange(value: string): void }) {
  const list = useId();
  const [zones] = useState(() => [
    ...new Set([
      'UTC',
      Intl.DateTimeFormat().resolvedOptions().timeZone,
      ...Intl.supportedValuesOf('timeZone'),
    ]),
  ]);
  return (
    <Field label="Time zone">
      {(id) => (
        <>
          <Input id={id} list={list} value={value} onChange={(event) => onChange(event.target.value)} />
          <datalist id={list}>
            {zones.map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}
