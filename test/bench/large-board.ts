import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { createWriter, REPOS } from './large-store.ts';

export const CARDS = 2000;
/** The title of the card at the top of the Open column. */
export const FIRST_CARD = 'The most urgent issue';

/** Cards in every column, made by the real operations. A tenth are tasks, and an issue has four criteria. */
export async function fillBoard({ env }) {
  const core = openCore(loadConfig(env, null));
  const { words, text } = createWriter(5);
  async function call(name, input) {
    const reply = await dispatch(core, { kind: 'operator' }, name, input);
    if (!reply.ok) throw new Error(`${name}: ${reply.error.message}`);
    return reply.value;
  }
  async function addIssue(repo, stage) {
    const criteria = Array.from({ length: 4 }, () => words(8));
    const body = `${text(800)}\n\n## Acceptance criteria\n\n- ${criteria.join('\n- ')}\n`;
    const { number } = await call('issues.create', { repo, title: words(6), body });
    if (stage < 50) return;
    await call('work.start', { repo, number });
    if (stage < 60) return;
    if (stage < 65) return call('work.block', { repo, number, reason: words(6) });
    const verdicts = criteria.map((criterion, index) => ({
      criterion,
      verdict: stage < 68 && index === 0 ? 'uncertain' : 'pass',
      evidence: text(200),
    }));
    await call('gates.verify', { repo, issue: number, verdicts: JSON.stringify(verdicts) });
    if (stage >= 78) await call('issues.close', { repo, number });
  }

  await call('issues.create', { repo: REPOS[0], title: FIRST_CARD, labels: 'critical' });
  for (let card = 1; card < CARDS; card++) {
    const [repo, other] = [card, card + 1].map((index) => REPOS[index % REPOS.length]);
    // Scatters the stages over the repos.
    const stage = (card * 37 + Math.floor(card / 300)) % 100;
    if (stage >= 90) await call('tasks.create', { from: other, to: repo, text: words(10) });
    else await addIssue(repo, stage);
  }
  core.store.close();
}
