import fs from 'node:fs';
import path from 'node:path';
import { resolveRepo } from '../../agents/repos.ts';
import { policyOf } from '../../agents/watch-file.ts';
import { recordAudit } from '../../audit/record.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { createFile } from '../../platform/files.ts';
import { governedHome, homeOf } from '../files/home.ts';
import { noteBroken } from '../files/notes.ts';
import { asSaved } from '../files/read.ts';
import { RULES, type Rule } from './file.ts';
import { loadRules, type RulesInForce } from './load.ts';
import { RULES_STARTER } from './starter.ts';

export interface ListedRules extends Pick<RulesInForce, 'fault'> {
  repo: string;
  /** The full path of its rules.toml. Null when it has none. */
  file: string | null;
  /** False when the repo's guards only warn. */
  enforced: boolean;
  rules: (Pick<Rule, 'kind' | 'patterns' | 'reason' | 'instead'> & { access: 'write' | 'any' | null })[];
  /** Empty for a repo without `.legion/`. */
  operator_files: string[];
}

/** The rules that hold now, which for a broken file are its last good ones. */
export function listRules(context: Context, input: { repo?: string | undefined }): ListedRules {
  const repo = resolveRepo(context, input.repo);
  const { root } = homeOf(context, repo);
  const file = path.join(root, asSaved(root, RULES));
  const home = governedHome(context, repo);
  const found = home && loadRules(context, home);
  if (found?.fault) noteBroken(context, repo, found.fault.path);
  return {
    repo,
    file: fs.existsSync(file) ? file : null,
    enforced: policyOf(context.config, repo).guards === 'enforce',
    fault: found?.fault ?? null,
    rules: (found?.rules ?? []).map((rule) => {
      const { kind, patterns, reason, instead } = rule;
      return { kind, patterns, access: rule.kind === 'path' ? rule.access : null, reason, instead };
    }),
    operator_files: found?.operatorFiles.patterns ?? [],
  };
}

/** Anyone may: it only adds rules, and never replaces a file. */
export function initRules(context: Context, input: { repo?: string | undefined }): { file: string } {
  const home = homeOf(context, resolveRepo(context, input.repo));
  const file = path.join(home.root, asSaved(home.root, RULES));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (!createFile(file, RULES_STARTER))
    throw new LegionError('Refused', `${file} is there already. \`legion rules list\` shows its rules.`);
  // The starter is its first good version.
  loadRules(context, home);
  const about = { agent: home.repo, targetType: 'repo', targetRef: home.repo };
  recordAudit(context, { ...about, action: 'init-rules', outcome: 'success' });
  return { file };
}
