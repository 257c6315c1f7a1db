import { EDITING_TOOLS } from '../../guards/call.ts';
import type { Denial, Guard, GuardedCall } from '../../guards/guard.ts';
import { realPath } from '../../guards/reach.ts';
import { gitOf } from '../../guards/shell/git.ts';
import { unreadableGuard } from '../../guards/unreadable.ts';
import { cut, shellWord } from '../../platform/text.ts';
import { invocationsOf, matchesCommand } from './command-pattern.ts';
import { RULES, type Rule } from './file.ts';
import { discardedBy } from './git-sweeps.ts';
import type { PathSet } from './path-set.ts';
import { type Site, Sites } from './sites.ts';
import { sweepOf, sweepsOf } from './sweeps.ts';
import { Finder, type Target, targetOf } from './targets.ts';

/** Git is started for each, and no line that a person would write has more. */
const MAX_GIT_QUESTIONS = 20;

export const rulesGuard: Guard = {
  name: 'rules',
  summary: `Denies what ${RULES} names, and changes to the operator's files`,
  tools: ['Bash', 'Read', ...EDITING_TOOLS],
  // The file is its switch, and only the operator can edit that.
  offSwitches: [],
  judge(call, caller) {
    const sites = new Sites(call);
    const [own] = sites.own;
    if (own && !call.repo && call.line.overLimit)
      return unreadableGuard.judge({ ...call, repo: own.repo }, caller);
    return [...deniedCommands(call, sites), ...deniedFiles(call, sites)];
  },
  // Only the verb counts: the `(cd ... && ...)` that a rewrite may put around it is not the agent's.
  judgeRewritten(call) {
    const commands = call.line.commands.filter(({ program }) => program === 'legion');
    return deniedCommands(
      { ...call, line: { ...call.line, commands, constructs: new Set() } },
      new Sites(call),
    );
  },
};

function denial({ repo }: Site, { reason, instead }: Rule, subject: string): Denial {
  const full = `${reason}${/[.!?]$/.test(reason) ? '' : '.'} (A rule of ${repo.name}, in ${RULES}.)`;
  return { kind: 'deny', repo, subject, reason: full, ...(instead && { instead }) };
}

/** The first of each repo, since a worktree can lie inside its own checkout. */
const distinct = (sites: readonly Site[]) =>
  sites.filter((site, at) => sites.findIndex(({ repo }) => repo.name === site.repo.name) === at);

/** A repo's rules bind its own agent everywhere, and any agent whose command runs in it. */
function deniedCommands({ line, cwd }: GuardedCall, sites: Sites): Denial[] {
  return [...Map.groupBy(line.commands, (command) => command.cwd ?? cwd)].flatMap(([folder, commands]) =>
    distinct([...sites.own, ...sites.around(realPath(folder))]).flatMap((site) => {
      const invocations = site.rules.length > 0 ? commands.flatMap(invocationsOf) : [];
      return site.rules.flatMap((rule) => {
        if (rule.kind === 'path') return [];
        if (rule.kind === 'construct') {
          const used = rule.constructs.find((construct) => line.constructs.has(construct));
          return used ? denial(site, rule, `${used === 'eval' ? 'an' : 'a'} ${used}`) : [];
        }
        const found = rule.commands.find((one) => invocations.some((run) => matchesCommand(one, run)));
        return found ? denial(site, rule, found.text) : [];
      });
    }),
  );
}

function deniedFiles(call: GuardedCall, sites: Sites): Denial[] {
  const { line, files } = call;
  const finder = new Finder();
  const named = [
    ...files.map((touch) => targetOf(touch)),
    ...line.commands.flatMap((one) => sweepsOf(one, line)),
  ];
  const denials: Denial[] = [];
  const judge = (target: Target, withRules: boolean) => {
    const isChange = target.touch.access === 'write' || target.touch.access === 'remove';
    const around = target.places.flatMap((place) => sites.around(place));
    for (const site of distinct([...around, ...sites.own])) {
      const find = (set: PathSet) => finder.find(site, set, target);
      const owned = isChange && find(site.operatorFiles);
      if (owned) denials.push(operatorsFile(site, owned, withRules));
      const file = withRules && find(isChange ? site.unwritable : site.unreadable);
      if (!file) continue;
      for (const rule of site.rules)
        if (rule.kind === 'path' && (isChange || rule.access === 'any') && rule.paths.patternFor(file))
          denials.push(denial(site, rule, `${isChange ? 'changing' : 'reading'} ${cut(file, 200)}`));
    }
  };
  for (const target of named) if (denials.length === 0) judge(target, true);
  // A rule about a path is about editing it by hand, which undoing a change is not.
  for (const file of denials.length === 0 ? discardedByGit(call, sites) : [])
    if (denials.length === 0) judge(sweepOf(file), false);
  return denials;
}

function discardedByGit({ line, context }: GuardedCall, sites: Sites): string[] {
  return line.commands
    .flatMap((command) => gitOf(command) ?? [])
    .filter(({ verb }) => /^(restore|checkout|switch|reset|stash|clean|rm)$/.test(verb))
    .slice(0, MAX_GIT_QUESTIONS)
    .flatMap((command) => {
      const cwd = command.cwd && realPath(command.cwd);
      return cwd && sites.around(cwd).length > 0 ? discardedBy(context.config.env, command, cwd) : [];
    });
}

function operatorsFile({ repo }: Site, file: string, isNamed: boolean): Denial {
  const name = cut(file, 200);
  const note = shellWord(`Change ${cut(file, 100)}: what, and why`);
  const how = isNamed
    ? 'You may read it. To change it, propose the change and go on with other work.'
    : 'This would discard what it holds now. Name only your own files, or propose the change.';
  return {
    kind: 'deny',
    repo,
    subject: `changing ${name}`,
    reason: `In ${repo.name}, that file is the operator's. ${how}`,
    instead: `legion signal --to operator --verb request --note ${note}`,
  };
}
