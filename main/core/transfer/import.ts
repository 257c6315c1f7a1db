import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import type { ImportInput } from './schemas.ts';

export function importFile(_context: Context, { file }: ImportInput): never {
  throw new LegionError('Refused', `This Legion cannot import ${file} yet.`);
}
