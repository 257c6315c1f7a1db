import { HOUR, MINUTE } from '../../platform/clock.ts';
import type { by, Step } from '../script.ts';
import { api, billing, docs, infra, routing, web } from './cast.ts';

// Who is at work. A sample session has no process, so it counts as live for an hour after its last event.

type Agent = ReturnType<typeof by>;

const begins = (agent: Agent, ago: number, prompt: string) => [
  agent.hook(ago, 'SessionStart', { source: 'startup' }),
  agent.hook(ago - MINUTE, 'UserPromptSubmit', { prompt }),
];
const works = (agent: Agent, ago: number) =>
  agent.hook(ago, 'PostToolBatch', { tool_calls: [{ tool_name: 'Read' }] });

export const SESSIONS: Step[] = [
  ...begins(api, 4 * HOUR, 'Fix the duplicate labels.'),
  api.checkpoints(
    150 * MINUTE,
    'The race is reproduced in `labels.race.test.ts`, and fixed with a unique key.\n\nStill open:\n\n- Backfill keys for the 14 duplicates in production\n- Ask billing whether any of them was charged twice',
  ),
  works(api, 0),

  ...begins(web, 6 * HOUR, 'Finish live tracking.'),
  web.checkpoints(
    5 * HOUR,
    'The map follows the event stream and resumes after a drop. Next: the depot name on each scan, and a text version for screen readers.',
  ),
  works(web, MINUTE),

  ...begins(routing, 3 * HOUR, 'Replan manifests when a launch is scrubbed.'),
  routing.checkpoints(
    115 * MINUTE,
    'Replanning keeps the manifest id and passes all twelve recordings. The order of the queue waits for an answer from the operator.',
  ),
  works(routing, 2 * MINUTE),

  ...begins(billing, 100 * MINUTE, 'Work out what the surcharge does to last month.'),
  billing.hook(5 * MINUTE, 'Stop'),

  ...begins(infra, 7 * HOUR, 'Rehearse the Postgres upgrade on staging.'),
  infra.checkpoints(
    5.5 * HOUR,
    'Staging is upgraded, and the rollback took 3 minutes. Production needs a window from the operator.',
  ),
  infra.hook(46 * MINUTE, 'SessionEnd'),

  ...begins(docs, 10 * HOUR, 'Check every example in the guides.'),
  docs.checkpoints(
    9.5 * HOUR,
    'Every example in the shipping guide runs against the sandbox. Next: the tracking guide.',
  ),
  works(docs, 25 * MINUTE),
  docs.hook(20 * MINUTE, 'SessionEnd'),
];
