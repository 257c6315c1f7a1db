import fs from 'node:fs';
import { resourcePath } from '../platform/install.ts';
import { type Document, handleOf, SCHEMA } from './document.ts';
import { titleOf } from './payload.ts';

/** The types that have a schema in resources/schemas, which governs until one is landed for them. */
export const STARTER_TYPES: readonly string[] = [
  'requirement',
  'spec',
  'nfr',
  'persona',
  'journey',
  'blueprint',
];

/** A chosen id cannot hold a colon, so this is never a stored document's. */
export const starterId = (type: string) => `starter:${type}`;

/** A starter schema in the shape of a document, although it is not in the store. */
export function findStarter(given: string): Document | undefined {
  const id = handleOf(given);
  const type = STARTER_TYPES.find((one) => starterId(one) === id);
  if (!type) return undefined;
  const file = resourcePath('schemas', `${type}.json`);
  const payload = fs.readFileSync(file, 'utf8').trim();
  const installed = fs.statSync(file).ctime.toISOString();
  return {
    id,
    uuid: id,
    doc_type: SCHEMA,
    surface: null,
    status: 'built-in',
    priority: null,
    owner: 'legion',
    title: titleOf(JSON.parse(payload)),
    revision: 1,
    archived_at: null,
    created_at: installed,
    updated_at: installed,
    payload,
  };
}
