import { foundation } from './001-foundation.ts';
import { documents } from './002-documents.ts';
import { sources } from './003-sources.ts';
import { work } from './004-work.ts';
import { schedules } from './005-schedules.ts';
import { usage } from './006-usage.ts';
import { wakes } from './007-wakes.ts';
import { meaning } from './008-meaning.ts';
import { imported } from './009-imported.ts';
import { quality } from './010-quality.ts';
import { pulls } from './011-pulls.ts';
import { predictions } from './012-predictions.ts';
import { spend } from './013-spend.ts';
import { symbols } from './014-symbols.ts';
import { inventory } from './015-inventory.ts';
import { trust } from './016-trust.ts';
import { panel } from './017-panel.ts';
import { modes } from './018-modes.ts';
import { merging } from './019-merging.ts';
import { link } from './020-link.ts';
import { hosts } from './021-hosts.ts';
import { leases } from './022-leases.ts';
import { history } from './023-history.ts';

export interface Migration {
  name: string;
  sql: string;
}

/** A store's version is how many of these it has run. Append only: a released migration never changes. */
export const MIGRATIONS: readonly Migration[] = [
  { name: 'foundation', sql: foundation },
  { name: 'documents', sql: documents },
  { name: 'sources', sql: sources },
  { name: 'work', sql: work },
  { name: 'schedules', sql: schedules },
  { name: 'usage', sql: usage },
  { name: 'wakes', sql: wakes },
  { name: 'meaning', sql: meaning },
  { name: 'imported', sql: imported },
  { name: 'quality', sql: quality },
  { name: 'pulls', sql: pulls },
  { name: 'predictions', sql: predictions },
  { name: 'spend', sql: spend },
  { name: 'symbols', sql: symbols },
  { name: 'inventory', sql: inventory },
  { name: 'trust', sql: trust },
  { name: 'panel', sql: panel },
  { name: 'modes', sql: modes },
  { name: 'merging', sql: merging },
  { name: 'link', sql: link },
  { name: 'hosts', sql: hosts },
  { name: 'leases', sql: leases },
  { name: 'history', sql: history },
];
