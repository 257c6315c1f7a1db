import { Eye, X } from 'lucide-react';
import { useState } from 'react';
import type { Described } from '../../../main/core/uncertainty/list.ts';
import type { Basis } from '../../../main/core/uncertainty/prediction.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { momentOf } from '../../kit/format.ts';
import { Facts, Pane, Scroll, Spacer } from '../../kit/layout.tsx';
import { Link, Name } from '../../kit/marks.tsx';
import { nameOf } from '../../kit/names.ts';
import { Loaded } from '../../kit/states.tsx';
import { Outcome } from './outcome.tsx';
import { TABLES } from './place.ts';
import { WitnessDialog } from './witness-dialog.tsx';
import { percent } from './words.ts';

const WHOSE: Record<Basis, string> = {
  claimed: ', claimed',
  verdict: ' that the diff is clean: the fixed figure of the verdict, which nobody claimed',
  placeholder: ': an imported default, which nobody claimed',
};

const RECORDS = { witness: 'Witnessed', own: 'Own word', reversal: 'Reversed', retirement: 'Retired' };

export function PredictionPane({ id, onClose }: { id: string; onClose(): void }) {
  const query = useQuery('uncertainty.view', { id }, TABLES);
  const [isWitnessing, setWitnessing] = useState(false);
  const isOwnWord = query.data?.witness_kind === 'own';
  const bar = (
    <>
      {query.data && <Outcome of={query.data} />}
      <Spacer />
      {(query.data?.state === 'emitted' || isOwnWord) && (
        <Button look="primary" icon={Eye} shortcut="w" onClick={() => setWitnessing(true)}>
          {isOwnWord ? 'Overrule' : 'Witness'}
        </Button>
      )}
      <Button look="quiet" icon={X} iconOnly shortcut="Escape" onClick={onClose}>
        Close
      </Button>
    </>
  );
  return (
    <Pane label="Prediction" bar={bar}>
      <Loaded query={query} what="the prediction">
        {(prediction) => (
          <Scroll>
            <h2>{prediction.about}</h2>
            <Facts facts={factsOf(prediction)} />
            {isWitnessing && <WitnessDialog prediction={prediction} onClose={() => setWitnessing(false)} />}
          </Scroll>
        )}
      </Loaded>
    </Pane>
  );
}

function factsOf(one: Described) {
  const { witnessed_at, witnessed_by, outcome_label, outcome_about, orphan_after } = one;
  const by = witnessed_by ? `, by ${nameOf(witnessed_by.replace(/^agent:/, ''))}` : '';
  const code = (json: string | null) => json && <code>{json}</code>;
  return {
    Confidence: percent(one.claimed_confidence) + WHOSE[one.basis],
    Outcome: [outcome_label, outcome_about].filter(Boolean).join(': '),
    [RECORDS[one.witness_kind ?? 'witness']]: witnessed_at && momentOf(witnessed_at) + by,
    Agent: one.agent && <Name name={one.agent} />,
    Card: cardOf(one),
    Made: momentOf(one.created_at),
    Deadline: !witnessed_at && orphan_after && momentOf(orphan_after),
    Repo: one.repo,
    Model: one.model,
    Surface: `${one.surface}, ${one.feature_key}`,
    Payload: code(one.prediction_payload),
    Actuals: witnessed_by && code(one.outcome_payload),
  };
}

/** The task or the issue that a claim was made on. */
function cardOf({ prediction_payload, repo }: Described) {
  const { task, issue } = JSON.parse(prediction_payload) ?? {};
  if (typeof task === 'string') return <Link href={hrefOf('board', task)}>The task</Link>;
  const name = `${repo}#${issue}`;
  return repo && typeof issue === 'number' && <Link href={hrefOf('board', name)}>{name}</Link>;
}
