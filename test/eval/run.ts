// `npm run eval -- DIR...`: scores Legion's own recall. A set is a folder with corpus.jsonl
// (`{id, repo, text}`) and queries.jsonl (`{id, repo, query, relevant: [ids]}`); DIR is one, or holds several.
import fs from 'node:fs';
import path from 'node:path';
import { openCore } from '../../main/core/api/open.ts';
import { dispatch, OPERATIONS } from '../../main/core/api/registry.ts';
import { strongMatches } from '../../main/core/memory/strong-matches.ts';
import { parseInput } from '../../main/core/operation/input.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { readTextIfExists } from '../../main/core/platform/files.ts';
import { parseLine } from '../../main/core/platform/jsonl.ts';
import { createEnvironment } from '../support/environment.ts';
import { missingModel, WITH_MODEL } from '../support/model.ts';
import { mean, scoreRanking } from './metrics.ts';

const OPERATOR = { kind: 'operator' };

function fail(message) {
  console.error(message);
  process.exit(2);
}

function readLines(folder, name, isFit) {
  const file = path.join(folder, name);
  const lines = (readTextIfExists(file) ?? fail(`${file} is missing.`)).split('\n');
  return lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    const record = parseLine(line);
    return record && isFit(record)
      ? record
      : fail(`${file}, line ${index + 1}, lacks a field or is not JSON.`);
  });
}

const isSet = (folder) => fs.existsSync(path.join(folder, 'corpus.jsonl'));
const folders = process.argv.slice(2).flatMap((given) => {
  if (isSet(given) || !fs.existsSync(given)) return given;
  return fs
    .readdirSync(given)
    .map((name) => path.join(given, name))
    .filter(isSet);
});
if (folders.length === 0)
  fail('usage: npm run eval -- DIR, where DIR or its folders hold corpus.jsonl and queries.jsonl');
const sets = folders.map((folder) => ({
  name: path.basename(path.resolve(folder)),
  corpus: readLines(folder, 'corpus.jsonl', ({ id, repo, text }) => id !== undefined && repo && text),
  queries: readLines(
    folder,
    'queries.jsonl',
    ({ repo, query, relevant }) => repo && query && relevant?.length > 0,
  ),
}));
if (missingModel()) console.error(`Scoring keywords only: ${missingModel()}.`);

async function call(core, name, input) {
  const reply = await dispatch(core, OPERATOR, name, input);
  if (!reply.ok) throw new Error(`${name}: ${reply.error.message}`);
  return reply.value;
}

/** Stores the notes as `legion reflect --force` does, and gives the set's id for each of Legion's. */
function fill(core, corpus) {
  const { input, run } = OPERATIONS['memory.reflect'];
  const context = { ...core, actor: OPERATOR, notice() {} };
  const store = ({ repo, text }) => run(context, parseInput(input, { repo, text, force: true })).stored[0].id;
  return core.store.write(() => new Map(corpus.map((note) => [store(note), note.id])));
}

async function scoreSet({ name, corpus, queries }, env) {
  const plain = openCore(loadConfig(env, null));
  const ids = fill(plain, corpus);
  const methods = [['keyword', plain, {}]];
  if (!missingModel()) {
    const core = openCore(loadConfig({ ...env, ...WITH_MODEL }, null));
    console.error(`Embedding ${corpus.length} notes of ${name}...`);
    await call(core, 'memory.backfill');
    methods.push(['cosine only', core, { 'cosine-only': true }], ['hybrid', core, {}]);
  }
  const ranking = [];
  for (const [method, core, flags] of methods) {
    const scores = [];
    for (const { repo, query, relevant } of queries) {
      const { reflections } = await call(core, 'memory.recall', {
        repo,
        context: query,
        limit: 10,
        ...flags,
      });
      scores.push(
        scoreRanking(
          reflections.map(({ id }) => ids.get(id)),
          relevant,
        ),
      );
    }
    ranking.push([
      name,
      method,
      ...Object.keys(scores[0]).map((metric) => mean(scores.map((one) => one[metric])).toFixed(3)),
    ]);
  }

  // What the prompt hook would bring up in each repo, if a query were typed there as a prompt.
  const strangers = sets.filter((set) => set.name !== name).flatMap((set) => set.queries);
  const injection = [...new Set(corpus.map(({ repo }) => repo))].map((repo) => {
    const share = (prompts, counts = () => true) => {
      const flags = prompts.map((one) =>
        strongMatches(plain, repo, one.query)
          .slice(0, 3)
          .some(({ id }) => counts(one, ids.get(id))),
      );
      return prompts.length > 0 ? `${(100 * mean(flags.map(Number))).toFixed(1)}%` : '';
    };
    const own = queries.filter((one) => one.repo === repo);
    const neighbours = queries.filter((one) => one.repo !== repo);
    return [
      name,
      repo,
      share(own, (one, id) => one.relevant.includes(id)),
      share(neighbours),
      share(strangers),
    ];
  });
  for (const [, core] of methods) core.store.close();
  return { ranking, injection };
}

const results = [];
for (const set of sets) {
  const box = createEnvironment();
  try {
    results.push(await scoreSet(set, box.env));
  } finally {
    box.remove();
  }
}

function printTable(heads, rows) {
  console.log(
    ['', ...[heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`)].join('\n'),
  );
}
printTable(
  ['Set', 'Method', 'hit@5', 'recall@5', 'nDCG@10', 'MRR@10'],
  results.flatMap(({ ranking }) => ranking),
);
printTable(
  [
    'Set',
    'Repo',
    'Own prompts that bring up a relevant note',
    "Other repos' that bring up any",
    "Other sets' that bring up any",
  ],
  results.flatMap(({ injection }) => injection),
);
