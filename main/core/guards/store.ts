import path from 'node:path';
import { isWithin } from '../platform/files.ts';
import { EDITING_TOOLS } from './call.ts';
import { ASK_OPERATOR, type Guard, type GuardedCall, type Verdict } from './guard.ts';
import { reaching } from './reach.ts';
import type { Touch } from './shell/files.ts';

/** The Rust Legion's store has the other name. */
const STORE_NAME = /^legion\.(sqlite|db)(-wal|-shm)?$/;

export const storeGuard: Guard = {
  name: 'store',
  summary: 'Denies direct access to the store, watch.toml and cluster.toml, and changes to prices.toml',
  tools: ['Bash', 'Read', ...EDITING_TOOLS],
  offSwitches: ['LEGION_SKIP_STORE'],
  judge(call) {
    const { repo, files } = call;
    if (!repo || files.length === 0) return [];
    const { store, data, watchToml, clusterToml, prices } = call.context.config.paths;
    const verdicts: Verdict[] = [];
    const isStore = reaching([store, `${store}-wal`, `${store}-shm`, path.join(data, 'legion.db')]);
    if (files.some((touch) => isStore(touch) || looksLike(call, touch, STORE_NAME)))
      verdicts.push({
        kind: 'deny',
        repo,
        subject: "opening Legion's store",
        reason:
          'Its indexes and audit chain stay right only through the verbs: `legion recall`, `reflect`, `bullpen`, `issue list` and `audit` among them, each with --json.',
        instead: 'legion recall --context "what you are looking for"',
      });

    const isSettings = reaching([watchToml]);
    const touches = files.filter((touch) => isSettings(touch) || looksLike(call, touch, /^watch\.toml$/));
    const isRead = touches.every(({ access }) => access === 'read');
    if (touches.length > 0)
      verdicts.push({
        kind: 'deny',
        repo,
        subject: `${isRead ? 'reading' : 'changing'} watch.toml`,
        reason: `It holds the operator's settings. \`legion watch list\` shows the repos, and \`legion watch add\` adds one.`,
        instead: isRead ? 'legion watch list --json' : ASK_OPERATOR,
      });

    const isCluster = reaching([clusterToml]);
    if (files.some((touch) => isCluster(touch) || looksLike(call, touch, /^cluster\.toml$/)))
      verdicts.push({
        kind: 'deny',
        repo,
        subject: 'opening cluster.toml',
        reason: 'It holds the cluster key, with which one can write as the operator on every machine.',
        instead: 'legion cluster status',
      });

    const isPrices = reaching([prices]);
    const changes = files.filter(({ access }) => access !== 'read');
    if (changes.some((touch) => isPrices(touch) || looksLike(call, touch, /^prices\.toml$/)))
      verdicts.push({
        kind: 'deny',
        repo,
        subject: 'changing prices.toml',
        reason: "The operator's daily cost limit is counted at those prices.",
        instead: ASK_OPERATOR,
      });
    return verdicts;
  },
};

/** A file of that name in a data directory's usual place, or under a variable that names one. */
function looksLike({ repo, cwd }: GuardedCall, touch: Touch, name: RegExp): boolean {
  if (!name.test(path.basename(touch.path))) return false;
  const folder = path.dirname(touch.path);
  if (!touch.known) return /legion(_DATA_DIR\}?)?$/i.test(folder);
  const isOwn = [cwd, repo?.workdir ?? cwd].some((own) => isWithin(own, folder));
  return !isOwn && /(\.local.share|Application Support).legion$/.test(folder);
}
