import { LegionError, messageOf } from '../../platform/errors.ts';
import { preview } from '../../platform/text.ts';
import type { LinkSettings } from './settings.ts';

const STEPS: [RegExp, string][] = [
  [
    /authoriz|authentic|permissions|credentials|nkeys/i,
    'Check the credentials, and give new ones with `legion cluster init`.',
  ],
  [/ENOENT|EACCES|doesn't exist/, 'Check the files that cluster.toml names.'],
  [/tls|ssl|certificate/i, "Check the server's TLS settings, and `--tls-ca`, `--tls-cert` and `--tls-key`."],
  [/wrong last sequence|consumer deleted|not found|went missing|was replaced/i, 'Sync mends this by itself.'],
  [/replicas|peers/i, 'Check that the cluster has as many servers as `--replicas` says.'],
  [/jetstream.*not enabled/i, 'Start the server with `-js`.'],
  [/resources|storage|maximum/i, "Raise JetStream's limits on the server, or free its disk."],
];

/** A failure of the link as its cause and the next step, without any secret. */
export function explainLinkError(error: unknown, { urls, secret, token, password }: LinkSettings): string {
  if (error instanceof LegionError) return error.message;
  const said = [secret, token, password].reduce<string>(
    (text, hidden) => (hidden ? text.replaceAll(hidden, '[masked]') : text),
    messageOf(error),
  );
  const step =
    STEPS.find(([pattern]) => pattern.test(said))?.[1] ??
    'Check that the server runs and can be reached. Changes wait here until it can.';
  return `${urls.join(', ')}: ${preview(said, 300).replace(/\.$/, '')}. ${step}`;
}
