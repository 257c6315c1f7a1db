import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { missingModel, NOTES, VITE_QUERY, WITH_MODEL } from '../support/model.ts';
import { skipWhen } from '../support/requires.ts';
import { jsonLines } from '../support/usage.ts';
import { expectFields, ID, ONE_ID, openTerminal, shape } from './terminal.ts';

const RECALLED = '[Legion] Relevant reflections for myproject:';
const marker = (repo, id) => `  ↳ truncated -- full text: \`legion recall --repo ${repo} --id ${id}\``;

function start() {
  const terminal = openTerminal();
  const { run, json } = terminal;
  return {
    ...terminal,
    note: (text, flags = '', repo = 'myproject') =>
      run(`legion reflect --repo ${repo} ${flags}`, { input: text }),
    /** A reflection of 30 June 2026. */
    old(text, domain) {
      const line = { id: crypto.randomUUID(), repo: 'myproject', text, domain };
      run('legion import -', { input: jsonLines({ ...line, created_at: '2026-06-30T12:00:00Z' }) });
      return line.id;
    },
    stored: (id) => json(`legion recall --repo myproject --id ${id} --json`).reflections[0],
  };
}

test('reflect stores text, a transcript, tags, a link and an identity, and prints each id', () => {
  const { prints, warns, refuses, misused, write, stored } = start();
  const parent = prints('legion reflect --repo myproject --text "Pin the toolchain"', ONE_ID);
  expect.soft(stored(parent).text).toBe('Pin the toolchain');

  const said = (text) => ({
    type: 'assistant',
    message: { role: 'assistant', content: [{ type: 'text', text }] },
  });
  const session = write('session.jsonl', jsonLines(said('First'), said('Last')));
  expect
    .soft(stored(prints(`legion reflect --repo myproject --transcript ${session}`, ONE_ID)).text)
    .toBe('Last');
  misused(`legion reflect --repo myproject --text x --transcript ${session}`, /--transcript/);

  const tagged = prints(
    'legion reflect --repo myproject --text "..." --domain auth --tags "debugging,review"',
    ONE_ID,
  );
  expect.soft(stored(tagged)).toMatchObject({ domain: 'auth', tags: ['debugging', 'review'] });
  const child = prints(`legion reflect --repo myproject --text "..." --follows ${parent}`, ONE_ID);
  expect.soft(stored(child).parent_id).toBe(parent);
  const root = prints('legion reflect --repo myproject --whoami --text "I keep the API small"', ONE_ID);
  expect.soft(stored(root).domain).toBe('identity');
  refuses('legion reflect --repo myproject --whoami --text "another" --force', /identity/);
  prints('legion reflect --repo one,two --text "shared"', shape('<id>', '<id>'));

  const again = 'legion reflect --repo myproject --text "Pin the toolchain"';
  warns(again, parent);
  refuses(`${again} --dedupe-mode strict`, /duplicate/);
  expect.soft(warns(`${again} --dedupe-mode off`, /^$/).stdout).toMatch(ONE_ID);
  expect.soft(warns(`${again} --dedupe-mode strict --force`, /^$/).stdout).toMatch(ONE_ID);
  prints('legion reflect --repo myproject --text "a new thing" --dedupe-mode strict', ONE_ID);
});

test('retag moves a note between banners in place, but never the last root of one', () => {
  const { run, refuses, ids, note, stored } = start();
  const id = note('Run the linter first');
  run(`legion boost --id ${id}`);
  run(`legion reflect retag --id ${id} --set-domain workflow`);
  expect.soft(ids('legion whatami --repo myproject')).toEqual([id]);
  refuses(`legion reflect retag --id ${id} --set-domain none`, /last/);

  const other = note('Keep commits small', '--domain workflow');
  run(`legion reflect retag --id ${id} --set-domain none`);
  expect.soft(ids('legion whatami --repo myproject')).toEqual([other]);
  expect.soft(stored(id)).toMatchObject({ domain: null, recall_count: 1 });
  expect.soft(ids('legion recall --repo myproject --context linter')).toEqual([id]);
});

test('recall searches, lists, cuts and fetches', () => {
  const { prints, refuses, misused, ids, note } = start();
  const text = 'Vite keeps a stale cache. Delete it.\n\nIt lives in node_modules.';
  const vite = note(text);
  const short = note('Problems come in threes');
  const root = note('I keep the build fast', '--whoami');
  const hit = (shown, id) => `- ${shown} (id: ${id}, score: <score>)`;

  expect.soft(ids('legion recall --repo myproject --context "vite cache problems"')).toEqual([vite, short]);
  expect.soft(ids('legion recall --repo myproject --latest --limit 5')).toEqual([root, short, vite]);
  prints(
    'legion recall --repo myproject --domain identity',
    `${RECALLED}\n- I keep the build fast (id: ${root}, score: 0.00)`,
  );
  prints(
    'legion recall --repo myproject --context "vite cache problems" --tier card',
    shape(
      RECALLED,
      hit('Vite keeps a stale cache.', vite),
      marker('myproject', vite),
      hit('Problems come in threes', short),
    ),
  );
  prints(
    'legion recall --repo myproject --context vite --preview 10',
    shape(RECALLED, hit('Vite ke...', vite)),
  );
  misused('legion recall --repo myproject --context vite --preview 10 --tier card', /--tier/);
  prints('legion recall --repo myproject --context vite --min-score 5', '');

  prints(`legion recall --repo myproject --id ${vite}`, /Delete it\.\n\s*\n\s*It lives in node_modules\./);
  expect.soft(ids(`legion recall --repo myproject --id ${vite} --min-score 5`)).toEqual([vite]);
  refuses(`legion recall --repo myproject --id ${crypto.randomUUID()}`, /ReflectionNotFound/);
  refuses(`legion recall --repo other --id ${vite}`, /ReflectionRepoMismatch/);
});

test('dates narrow every mode of recall and consult', () => {
  const { run, ids, note, old } = start();
  const june = old('Cache invalidation in June', 'workflow');
  const recent = note('Cache invalidation today', '--domain workflow');
  expect.soft(ids('legion recall --repo myproject --domain workflow --since 7d')).toEqual([recent]);
  expect.soft(ids('legion consult --context "cache invalidation" --since 7d')).toEqual([recent]);
  expect.soft(ids('legion recall --repo myproject --latest --since 1w --until today')).toEqual([recent]);
  for (const line of [
    'legion recall --repo myproject --context "cache invalidation" --on 2026-06-30',
    'legion recall --repo myproject --latest --until yesterday',
  ])
    expect.soft(run(line).match(/(?<=id: )[\w-]+/g)).toEqual([june]);
});

test('forget deletes, or with --persist moves a note to the archive', () => {
  const { run, refuses, ids, note } = start();
  const [gone, checked, cold, hot] = ['one', 'two', 'three', 'four'].map((n) =>
    note(`Wait... step ${n}`, '--domain workflow --force'),
  );
  run(`legion forget --id ${gone}`);
  refuses(`legion forget --id ${checked} --repo other`, /myproject/);
  run(`legion forget --id ${checked} --repo myproject`);
  run(`legion forget --id ${cold} --persist`);

  expect.soft(ids('legion recall --repo myproject --context step')).toEqual([hot]);
  expect.soft(ids('legion whatami --repo myproject')).toEqual([hot]);
  expect.soft(ids('legion recall --repo myproject --context "..." --archives')).toEqual([cold]);
  expect
    .soft(ids('legion recall --repo myproject --context "..." --include-archives').sort())
    .toEqual([cold, hot]);
});

test('five boosts make a score half as much again', () => {
  const { run, prints, refuses, note } = start();
  const id = note('Retry with backoff');
  prints('legion recall --repo myproject --context backoff', /score: 1\.00/);
  for (let boost = 0; boost < 5; boost++) run(`legion boost --id ${id}`);
  prints('legion recall --repo myproject --context backoff', /score: 1\.50/);
  refuses(`legion boost --id ${crypto.randomUUID()}`, /ReflectionNotFound/);
});

test("consult names each hit's repo, and its marker runs as printed", () => {
  const { prints, misused, note } = start();
  const unions = note('Discriminated unions keep composite rules honest', '', 'rules');
  const cache = note('Cache invalidation is by tag.\n\nThe tags are in Redis.', '', 'web');
  const head = '[Legion] Cross-repo reflections:';
  prints(
    'legion consult --context "unions for composite rules" --limit 3',
    new RegExp(shape(head, `- [rules] Discriminated <any> (id: ${unions}, score: 1.00)`).source.slice(0, -1)),
  );
  const gist = prints(
    'legion consult --context "cache invalidation" --tier gist',
    shape(head, `- [web] Cache invalidation is by tag. (id: ${cache}, score: <score>)`, marker('web', cache)),
  );
  prints(gist.split('`')[1], /The tags are in Redis/);
  misused('legion consult --context x --symbol Database', /--symbol/);
});

test('chain is traced from any link, in previews or whole', () => {
  const { prints, note } = start();
  const long = 'x'.repeat(100);
  const root = note(long, '--domain auth');
  const link = note('Second', `--follows ${root}`);
  prints(
    `legion chain --id ${link}`,
    shape(`myproject <date> [auth]: ${'x'.repeat(80)}...`, '  -> myproject <date>: Second'),
  );
  prints(
    `legion chain --id ${root} --full`,
    shape(
      `--- myproject <date> [auth] (id: ${root}) ---`,
      long,
      '',
      `--- myproject <date> (id: ${link}) ---`,
      'Second',
      '',
    ),
  );
});

test('whoami and whatami print their banners, and an identity is rebuilt from a manifest', () => {
  const { box, run, prints, misused, json, ids, write, note } = start();
  const root = note('I keep the API boring', '--whoami');
  const link = note('And documented', `--domain identity --follows ${root}`);
  const rule = note('Tests first', '--domain workflow');
  const banner = shape(
    '=== WHO YOU ARE -- READ THIS ===',
    '[Legion] Identity for myproject:',
    `- I keep the API boring (id: ${root})`,
    `  ↳ chain context: legion chain --id ${root}`,
    '=== END IDENTITY ===',
  );
  prints('legion whoami --repo myproject', banner);
  prints('legion whoami --repo myproject --limit 50', banner);
  prints(
    'legion whatami --repo myproject',
    `=== HOW YOU OPERATE -- READ THIS ===\n[Legion] How myproject operates:\n- Tests first (id: ${rule})\n=== END OPERATING CONTRACT ===`,
  );

  run(`legion watch add ${box.repo('vault')}`);
  write('vault/essay.md', '---\nauthor: API Keeper\n---\nBoring is good.\n');
  const heard = note('myproject answers quickly', '', 'web');
  expect
    .soft(
      json(
        'legion whoami --generate --repo myproject --vault-repo vault --byline "API Keeper,Nobody" --limit 1',
      ),
    )
    .toMatchObject({
      ...{ repo: 'myproject', vault_repo: 'vault', bylines: ['API Keeper', 'Nobody'] },
      claimed: [
        { repo: 'vault', path: 'essay.md', byline: 'API Keeper', body: expect.stringContaining('Boring') },
      ],
      given: [{ id: heard, repo: 'web' }],
    });
  misused('legion whoami --generate --repo myproject --byline x', /--vault-repo/);
  misused('legion whoami --generate --repo myproject --vault-repo vault', /--byline/);
  misused('legion whoami --generate --apply --repo myproject', /--from-file/);

  write('manifest.json', { root: 'I keep it fast', chain: ['And small'] });
  const plan = json('legion whoami --generate --apply --from-file manifest.json --repo myproject --dry-run');
  expectFields(plan, 'would_retire would_create backup_path');
  expect.soft(ids('legion whoami --repo myproject')).toEqual([root]);
  const swap = json('legion whoami --generate --apply --from-file manifest.json --repo myproject');
  expect(swap.retired_ids.sort()).toEqual([root, link]);
  expect.soft(ids('legion whoami --repo myproject')).toEqual([swap.new_ids[0]]);
  expect(swap.backup_path).toMatch(new RegExp(`/identity-backups/identity-backup-myproject-${ID}\\.json$`));
  expect(JSON.parse(fs.readFileSync(swap.backup_path, 'utf8'))).toHaveLength(2);
});

test('surface, stats, reindex, rename and cleanup report on what is stored', () => {
  const { run, prints, ids, note } = start();
  prints('legion surface --repo myproject', '');
  prints('legion stats', 'no reflections stored yet');
  const own = note('Our own note');
  const useful = note('Pin the toolchain', '--domain build', 'oldname');
  note('And the linker', `--domain build --follows ${useful}`, 'oldname');
  run(`legion boost --id ${useful}`);
  run('legion post --repo oldname --text "Builds are green"');
  const highlights = shape(
    '[Synapse] For myproject:',
    '- [oldname] posted <date>: "Builds are green"',
    '- [oldname] high-value [build]: "Pin the toolchain" (recalled 1x)',
    '- Chain extended: oldname/build (latest: "And the linker")',
  );
  prints('legion surface --repo myproject', highlights);
  prints('legion surface --repo myproject --since 7d', highlights);

  const line = (repo, count) => `${repo}: ${count} reflections (<date> to <date>)`;
  prints('legion stats --repo myproject', shape(line('myproject', 1)));
  run('legion rename --from oldname --to newname');
  prints(
    'legion stats',
    shape(line('myproject', 1), line('newname', 3), 'total: 4 reflections across 2 repos'),
  );
  prints('legion reindex', /4 reflections.* 0 documents/);
  prints('legion cleanup', /\d/);
  prints('legion cleanup --retention-days 60', /\d/);
  expect.soft(ids('legion recall --repo myproject --context note')).toEqual([own]);
});

describe('with the embedding model', () => {
  skipWhen(missingModel());

  test('backfill embeds what lacks a vector, and similar and --cosine-only rank by it', () => {
    const { box, prints, json, ids, note } = start();
    const vite = note(NOTES.vite);
    const near = note('The bundler cache goes stale after a package upgrade');
    const far = note(NOTES.locale);
    const elsewhere = note('Vite serves old dependencies until its cache is deleted', '', 'web');
    Object.assign(box.env, WITH_MODEL);
    prints('legion backfill', /\b4\b/);

    expect.soft(ids(`legion similar --id ${vite}`)).toEqual([near, far]);
    expect.soft(ids(`legion similar --id ${vite} --cross-repo --limit 10`)).toEqual([elsewhere, near, far]);
    prints(
      `legion similar --id ${vite} --min-score 0.3 --preview 6`,
      shape(RECALLED, `- The... (id: ${near}, score: <score>)`),
    );
    const result = json(`legion similar --id ${vite} --json`);
    expect(result).toMatchObject({ query: `similar:${vite}`, repo: 'myproject' });
    expectFields(result.reflections[0], 'id repo text score created_at');
    expect.soft(json(`legion similar --id ${vite} --cross-repo --json`).repo).toBe('(all)');
    expect
      .soft(
        ids(`legion recall --repo myproject --context "${VITE_QUERY}" --cosine-only --min-score 0.25`).sort(),
      )
      .toEqual([vite, near]);
  });
});
