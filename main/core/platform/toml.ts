import { parse, TomlError, type TomlTable } from 'smol-toml';
import { LegionError } from './errors.ts';
import { firstLine } from './text.ts';

export function parseToml(source: string, file: string): TomlTable {
  try {
    return parse(source);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new LegionError(
      'BadConfig',
      `${file}, line ${error.line}: ${firstLine(error.message)}. Mend that line.`,
    );
  }
}
