import { renderBanner } from '../../main/core/memory/banner.ts';
import { identityOperations } from '../../main/core/memory/identity/operations.ts';
import { memoryOperations as operations } from '../../main/core/memory/operations.ts';
import { flag, label, optional, text } from '../../main/core/operation/fields.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { command, verb } from '../command.ts';

/** For each mode of `whoami`, the flags that it needs and those that would mislead if they were ignored. */
const MODES = {
  show: { needs: [], refuses: ['vault-repo', 'byline', 'apply', 'manifest', 'dry-run'], lacks: '--generate' },
  gather: { needs: ['vault-repo', 'byline'], refuses: ['manifest', 'dry-run'], lacks: '--apply' },
  apply: { needs: ['manifest'], refuses: [], lacks: '' },
} as const;

function checkFlags(mode: keyof typeof MODES, flags: Record<string, unknown>): void {
  const { needs, refuses, lacks } = MODES[mode];
  const named = (field: string) => (field === 'manifest' ? '--from-file' : `--${field}`);
  const stray = refuses.find((field) => flags[field] !== undefined);
  if (stray) throw new LegionError('Usage', `${named(stray)} goes only with ${lacks}.`);
  const missing = needs.find((field) => flags[field] === undefined);
  if (missing)
    throw new LegionError(
      'Usage',
      `${named(missing)} is required with ${mode === 'apply' ? '--apply' : '--generate'}.`,
    );
}

export const commands = [
  command({
    name: 'whoami',
    summary: "Show who this repo's agent is, or rebuild that",
    about:
      "This is the identity that opens every session, within 2 KB. Write the first with `legion reflect --whoami`. To replace it, --generate prints source material as JSON: the pages of a vault repo that have the agent's byline, and what other agents have written of it. The agent writes a manifest from that, and --apply backs up the old identity, archives it and stores the new one, in one transaction.",
    examples: [
      'legion whoami --repo api',
      'legion whoami --generate --repo api --vault-repo handbook --byline "API Keeper,api"',
      'legion whoami --generate --apply --from-file identity.json --repo api --dry-run',
    ],
    fields: {
      ...operations['memory.whoami'].input.shape,
      generate: flag('Gather material for a new identity or, with --apply, store one'),
      'vault-repo': optional(label, "The repo that holds the agent's own writing; gathering needs it"),
      byline: optional(
        label,
        'The authors to look for in frontmatter, separated by commas; gathering needs it',
      ),
      apply: flag('Replace the identity with the manifest of --from-file'),
      manifest: optional(text, 'The new identity, as {"root": "...", "chain": ["..."]}'),
      'dry-run': flag('With --apply, print the plan and change nothing'),
    },
    files: { manifest: 'from-file' },
    async run(call, flags) {
      const mode = flags.generate ? (flags.apply ? 'apply' : 'gather') : 'show';
      checkFlags(mode, flags);
      const { repo, limit, byline, manifest, 'vault-repo': vault, 'dry-run': dry } = flags;
      if (mode === 'show') {
        const banner = await call.invoke(operations['memory.whoami'], { repo, limit });
        return call.show(banner, () => renderBanner(banner));
      }
      const input = mode === 'apply' ? { manifest, 'dry-run': dry } : { 'vault-repo': vault, byline };
      const result = await call.invoke(identityOperations[`identity.${mode}`], { repo, ...input });
      call.show(result, () => JSON.stringify(result, null, 2));
    },
  }),
  verb({
    name: 'whatami',
    summary: "Show how this repo's agent operates",
    about:
      'This is the contract that opens every session, within 2 KB. Add a rule with `legion reflect --domain workflow`.',
    examples: ['legion whatami --repo api'],
    operation: operations['memory.whatami'],
    text: renderBanner,
  }),
];
