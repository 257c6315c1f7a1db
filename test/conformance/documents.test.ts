import { expect, test } from 'vitest';
import { memoSchema, requirementOf } from '../support/documents.ts';
import { expectFields, ONE_ID, openTerminal } from './terminal.ts';

test('a document is created, viewed, listed, revised, published and archived', () => {
  const { run, prints, json, write } = openTerminal();
  write('spec.json', { title: 'Search', description: 'How search works' });
  const id = prints(
    'legion document create --doc-type spec --owner vault --surface myproject --from spec.json',
    ONE_ID,
  );
  prints(`legion document view ${id}`, /How search works/);
  const input = JSON.stringify(requirementOf('It is quick'));
  prints(
    'legion document create --doc-type requirement --owner vault --surface myproject --id FR-1 --status review --priority SHALL',
    'FR-1',
    { input },
  );
  prints('legion document list', new RegExp(`FR-1.*\n${id}`));
  prints('legion document list --doc-type requirement --surface myproject', /^FR-1\b.*$/);
  const [row] = json('legion document list --status review --owner vault --json');
  expect(row).toMatchObject({
    id: 'FR-1',
    doc_type: 'requirement',
    priority: 'SHALL',
    payload: expect.any(String),
  });
  expectFields(row, 'surface status owner archived_at created_at updated_at');

  write('revised.json', { title: 'Search', description: 'How search ranks' });
  run(`legion document revise ${id} --from revised.json`);
  prints(`legion document set-status ${id} --to published`, /published/);
  expect
    .soft(json(`legion document view ${id} --json`))
    .toMatchObject({ status: 'published', payload: expect.stringContaining('ranks') });
  run(`legion document archive ${id}`);
  prints('legion document list', /^FR-1\b.*$/);
  prints('legion document list --archived', new RegExp(`^${id}.*$`));
});

test('a type is governed by its one schema, and each violation is a line with a pointer', () => {
  const { run, prints, refuses, write } = openTerminal();
  const memo = 'legion document create --doc-type memo --owner vault --from instance.json';
  const land = 'legion document create --doc-type schema --owner vault --from schema.json';
  write('instance.json', { to: 7 });
  refuses(memo, /schema/);
  write('schema.json', memoSchema({ 'x-doc-type': undefined }));
  refuses(land, /x-doc-type/);
  write('schema.json', memoSchema());
  const schema = prints(land, ONE_ID);
  prints(
    'legion recall --repo vault --domain schema',
    new RegExp(`\\[SCHEMA\\] Memo.*legion document view ${schema}`, 's'),
  );

  const validate = `legion document validate --schema ${schema} --file instance.json`;
  refuses(validate, /^\/to: must be string$/m);
  refuses(memo, /^\/to: must be string$/m);
  write('instance.json', { to: 'web' });
  run(validate);
  prints(memo, ONE_ID);
});

test('spec-gen is no command', () => {
  openTerminal().misused('legion spec-gen', /unknown command/);
});
