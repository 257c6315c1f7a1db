import { DAY, HOUR } from '../../platform/clock.ts';
import type { by, Step } from '../script.ts';
import { api, billing, docs, infra, operator, routing, web } from './cast.ts';

// What the team has written down. The requirements are settled well before any issue traces to them.

type Agent = ReturnType<typeof by>;

const json = (payload: object) => JSON.stringify(payload, null, 2);

const writes = (agent: Agent, ago: number, type: string, id: string, owner: string, payload: object) =>
  agent.call(ago, 'documents.create', { 'doc-type': type, id, owner, payload: json(payload) });

const marks = (ago: number, id: string, to: string) => operator.call(ago, 'documents.setStatus', { id, to });

const LABEL_CRITERIA = [
  { id: 'one-label', text: 'Two requests with the same idempotency key create one label' },
  { id: 'same-reply', text: 'A repeated request gets the first reply, with the same status and body' },
  { id: 'key-expiry', text: 'A key is forgotten after 24 hours, and can then be used again' },
];

const label = (criteria: object[]) => ({
  meta: { surface: 'labels', priority: 'SHALL' },
  title: 'A retried request never buys a second label',
  description:
    'Depot scanners lose their link several times an hour and send the request again. Each duplicate label reserves mass on a launch and is **charged for**.\n\nRequests without an `Idempotency-Key` header are out of scope.',
  traces_to: ['JOURNEY-SEND'],
  nfr_refs: ['NFR-LABEL-001'],
  verification: { criteria },
});

export const DOCUMENTS: Step[] = [
  writes(docs, 30 * DAY, 'persona', 'PERSONA-CLERK', 'docs', {
    meta: { surface: 'depots' },
    title: 'The depot clerk',
    description: 'Weighs and labels about 400 parcels a shift, on a handheld scanner with a poor link.',
    goals: ['Clear the counter before the manifest closes', 'Never send a parcel with the wrong label'],
    frustrations: ['Cannot tell whether a request that timed out went through'],
  }),
  writes(web, 29 * DAY, 'journey', 'JOURNEY-SEND', 'web', {
    meta: { surface: 'depots' },
    title: 'Send a parcel to the Moon',
    persona: 'PERSONA-CLERK',
    stages: [
      { name: 'Weigh', actions: ['Put the parcel on the scale'], feeling: 'Routine' },
      {
        name: 'Label',
        actions: ['Buy the label', 'Print it'],
        pain_points: ['The scanner times out, and a second try buys a second label'],
      },
      { name: 'Hand over', actions: ['Scan the parcel onto the manifest'], feeling: 'Hurried' },
    ],
  }),
  writes(routing, 28 * DAY, 'blueprint', 'BLUEPRINT-SCRUB', 'routing', {
    meta: { surface: 'launches' },
    title: 'When a launch is scrubbed',
    journey: 'JOURNEY-SEND',
    steps: [
      { name: 'Scrub', backstage: 'The manifest is frozen', systems: ['routing'] },
      {
        name: 'Replan',
        frontstage: 'Tracking shows the new window',
        backstage: 'Parcels move to the next launch',
        systems: ['routing', 'web'],
        failure_points: ['The next launch is already full'],
      },
    ],
  }),
  writes(infra, 27 * DAY, 'nfr', 'NFR-LABEL-001', 'infra', {
    meta: { surface: 'labels', priority: 'SHOULD' },
    title: 'Buying a label is quick at the counter',
    category: 'performance',
    metric: 'Latency of `POST /labels`, p95',
    target: '300 ms',
    measurement: 'At 50 requests a second, on staging.',
    applies_to: ['FR-LABEL-001'],
  }),
  writes(api, 26 * DAY, 'requirement', 'FR-LABEL-001', 'api', label(LABEL_CRITERIA.slice(0, 2))),
  api.call(25 * DAY, 'documents.revise', { id: 'FR-LABEL-001', payload: json(label(LABEL_CRITERIA)) }),
  marks(24 * DAY, 'FR-LABEL-001', 'published'),
  marks(24 * DAY, 'NFR-LABEL-001', 'published'),
  marks(24 * DAY, 'PERSONA-CLERK', 'published'),

  writes(api, 3 * DAY, 'spec', 'SPEC-IDEMPOTENCY', 'api', {
    meta: { surface: 'labels' },
    title: 'Idempotency keys for labels',
    description: 'Two requests can both find no label and both insert one. The database should decide.',
    goals: ['One label for one key, however the requests interleave', 'No lock held across a payment'],
    non_goals: ['Keys for any endpoint but `POST /labels`'],
    sections: [
      {
        title: 'Storage',
        body: 'The key is unique for each account.\n\n```sql\nCREATE UNIQUE INDEX labels_by_key\n  ON labels (account_id, idempotency_key);\n```',
      },
      {
        title: 'Replies',
        body: '- A new key gets `201` and the label\n- A known key with the same body gets the first reply\n- A known key with another body gets `422`',
      },
    ],
    requirements: ['FR-LABEL-001'],
    open_questions: ['Were any of the 14 duplicates in production charged twice?'],
  }),
  marks(2 * DAY, 'SPEC-IDEMPOTENCY', 'review'),

  writes(billing, 9 * HOUR, 'requirement', 'FR-BILL-002', 'billing', {
    meta: { surface: 'invoices', priority: 'SHOULD' },
    title: 'An invoice explains its mass surcharge',
    verification: {
      criteria: [
        { id: 'own-line', text: 'The surcharge is a line of its own, with the mass and the rate' },
        { id: 'not-backdated', text: 'A parcel labelled before the rate began is not surcharged' },
      ],
    },
  }),
];
