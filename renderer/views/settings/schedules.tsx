import { CalendarClock, Pause, Pencil, Play, Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Schedule } from '../../../main/core/schedules/schedule.ts';
import { hrefOf } from '../../host/route.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { momentOf, plural, previewOf } from '../../kit/format.ts';
import { Card, Clamp, Faint, Line, Section, Spacer } from '../../kit/layout.tsx';
import { Ago, Badge, Link, Name } from '../../kit/marks.tsx';
import { Empty, Loaded, Notice } from '../../kit/states.tsx';
import { ScheduleForm } from './schedule-form.tsx';
import styles from './schedules.module.css';

export function Schedules() {
  const query = useQuery('schedules.list', {}, ['schedules']);
  const [editing, edit] = useState<Schedule | 'new' | null>(null);
  const add = (
    <Button look="quiet" icon={Plus} onClick={() => edit('new')}>
      New schedule
    </Button>
  );
  return (
    <Section title="Schedules" aside={add}>
      <Loaded query={query} what="the schedules">
        {(schedules) => (
          <Card>
            {schedules.map((schedule) => (
              <ScheduleRow key={schedule.id} schedule={schedule} onEdit={() => edit(schedule)} />
            ))}
            {schedules.length === 0 && (
              <div className={styles.empty}>
                <Empty
                  icon={CalendarClock}
                  title="Nothing is scheduled"
                  command="legion schedule create --help"
                >
                  A schedule posts to the bullpen, or wakes an agent, every day or every few minutes. It fires
                  while this app or the daemon runs.
                </Empty>
              </div>
            )}
          </Card>
        )}
      </Loaded>
      {editing && <ScheduleForm schedule={editing === 'new' ? null : editing} onClose={() => edit(null)} />}
    </Section>
  );
}

/** How often, and then in which hours. The zone is named once, where it matters. */
function timingOf({ cron, tz, active_start, active_end }: Schedule): string[] {
  const [, minutes] = /^\*\/(\d+)m$/.exec(cron) ?? [];
  const every = minutes ? `Every ${plural(Number(minutes), 'minute')}` : `Daily at ${cron}`;
  if (active_start) return [every, `${active_start}–${active_end} ${tz}`];
  return [minutes ? every : `${every} ${tz}`];
}

function ScheduleRow({ schedule, onEdit }: { schedule: Schedule; onEdit(): void }) {
  const { id, name, repo, command, enabled, next_run, last_run, last_post_id, last_error } = schedule;
  const action = useAction();
  return (
    <article className={styles.schedule} aria-label={name} data-enabled={enabled}>
      <Line>
        <Clamp lines={1}>
          <strong>{name}</strong>
        </Clamp>
        {timingOf(schedule).map((part) => (
          <Badge key={part} tone={enabled ? 'accent' : 'neutral'} title={part}>
            {part}
          </Badge>
        ))}
        <Spacer />
        <Button
          look="quiet"
          icon={enabled ? Pause : Play}
          iconOnly
          onClick={() => action.run(enabled ? 'schedules.disable' : 'schedules.enable', { id })}
        >
          {`${enabled ? 'Disable' : 'Enable'} ${name}`}
        </Button>
        <Button look="quiet" icon={Pencil} iconOnly onClick={onEdit}>{`Edit ${name}`}</Button>
        <DeleteSchedule schedule={schedule} />
      </Line>
      <Clamp lines={2}>
        <Name name={repo} /> {previewOf(command)}
      </Clamp>
      <Faint>
        {next_run ? <time dateTime={next_run}>Next run {momentOf(next_run)}, your time</time> : 'Disabled'}
        {' · '}
        {last_run ? (
          <Link href={hrefOf('bullpen', last_post_id)}>
            Last run <Ago at={last_run} long />
          </Link>
        ) : (
          'Never run'
        )}
      </Faint>
      <Notice>{last_error && `Its last run posted nothing. ${last_error}`}</Notice>
    </article>
  );
}

function DeleteSchedule({ schedule: { id, name } }: { schedule: Schedule }) {
  const [confirming, setConfirming] = useState(false);
  const action = useAction('inline');
  async function remove() {
    if (await action.run('schedules.delete', { id })) toast(`Deleted ${name}.`);
  }
  return (
    <>
      <Button look="quiet" icon={X} iconOnly onClick={() => setConfirming(true)}>{`Delete ${name}`}</Button>
      {confirming && (
        <FormDialog
          title={`Delete ${name}?`}
          confirm="Delete"
          danger
          action={action}
          onSubmit={remove}
          onClose={() => setConfirming(false)}
        >
          <p>What it has posted stays. To stop it only for a while, disable it.</p>
        </FormDialog>
      )}
    </>
  );
}
