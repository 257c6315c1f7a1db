import { expect, test } from 'vitest';
import { maskSecrets } from '../../../main/core/platform/secrets.ts';
import { MAX_TEXT_BYTES } from '../../../main/core/platform/text.ts';

// Put together here, so that no scanner takes this file for a leak.
const body = (length) => 'aB3dE6gH9'.repeat(10).slice(0, length);
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

test.each([
  ['GitHub token', '', `ghp_${body(36)}`, ''],
  ['GitHub token', 'GH_TOKEN=', `github_pat_${body(60)}`, ''],
  ['GitLab token', '', `glpat-${body(20)}`, ''],
  ['API key', '"', `sk-ant-api03-${body(40)}`, '"'],
  ['API key', '密钥', `sk-proj-${body(40)}`, ''],
  ['AWS access key', '', `AKIA${body(16).toUpperCase()}`, ''],
  ['Google API key', '', `AIza${body(35)}`, ''],
  ['Slack token', '', `xoxb-${body(24)}`, ''],
  ['Slack webhook', 'https://hooks.slack.com/services/', `T0/B0/${body(24)}`, ''],
  ['Stripe key', '', `sk_live_${body(24)}`, ''],
  ['npm token', '', `npm_${body(36)}`, ''],
  ['PyPI token', '', `pypi-Ag${body(50)}`, ''],
  ['Hugging Face token', '', `hf_${body(34)}`, ''],
  ['JSON web token', '', `eyJ${body(12)}.eyJ${body(12)}.${body(12)}`, ''],
  ['bearer token', 'Authorization: Bearer ', body(30), ''],
  ['password', 'Authorization: Basic ', `${body(14)}==`, ''],
  ['password', 'postgres://app:', 'hunter2', '@db/prod'],
  ['secret', 'aws_secret_access_key = ', `${body(20)}/${body(19)}`, ''],
  ['secret', '{"apiKey": "', body(16), '"}'],
  ['GitHub token', '\x1b[32m', `ghp_${body(36)}`, '\x1b[0m'],
  ['GitHub token', 'OLD_', `ghp_${body(36)}`, ''],
  ['API key', 'failed:\\n', `sk-ant-api03-${body(40)}`, '\\n'],
  ['JSON web token', 'next%3D', `eyJ${body(12)}.eyJ${body(12)}.${body(12)}`, ''],
  ['password', 'postgres://app:', 'p@ss@word', '@db/prod'],
  ['secret', '{\\"api_key\\": \\"', body(16), '\\"}'],
  ['secret', 'token: `', body(16), '`'],
  ['secret', "DB_PASSWORD='", `${body(6)}&${body(6)}$9`, "'"],
  ['secret', 'mysql --password ', body(16), ''],
  ['secret', 'token=', `${body(16)}.${body(8)}.${body(20)}`, '.'],
  ['private key', '', `${pem('BEGIN')}\nProc-Type: 4,ENCRYPTED\n\n${body(64)}\nab==\n${pem('END')}`, ''],
  ['private key', '', `${pem('BEGIN')}\\n${body(64)}\\n${body(64)}`, ''],
])('a %s after "%s" is masked, once, and the words around it stay', (kind, lead, secret, tail) => {
  const masked = maskSecrets(`use ${lead}${secret}${tail} for now`);
  expect(masked).toEqual({ text: `use ${lead}[masked ${kind}]${tail} for now`, kinds: [kind] });
  expect(maskSecrets(masked.text).kinds).toEqual([]);
});

test.each([
  'token: string',
  'password=$DB_PASSWORD_2024',
  'postgres://app:$PASSWORD@db',
  'http://localhost:3000/@scope/name',
  'git@github.com:acme/api.git',
  'the task-runner-configuration-loader is in sk-learn-pipeline-helpers-module',
  'fixed in 3f2a9c1d5e7b8a6f4c2d1e0b9a8f7e6d5c4b3a21',
  'Bearer authentication is on',
  'http://localhost:3000?email=ana@example.com',
  'const token = parseBase64Header(request)',
  'token: "https://example.com/oauth2/token"',
  `a key file starts with ${pem('BEGIN')} and so on`,
])('"%s" is left as written', (text) => {
  expect(maskSecrets(text)).toEqual({ text, kinds: [] });
});

// A pattern that backtracked over these would take hours, not a moment.
test.each([pem('BEGIN'), 'sk-', 'eyJaaaaaaaa.', 'token=', 'token=a1-', '%3DeyJaaaaaaaa', 'Bearer ', '://a:'])(
  'a mebibyte of "%s" is masked in one pass',
  (unit) => {
    const filler = unit.repeat(MAX_TEXT_BYTES / unit.length);
    expect(maskSecrets(`${filler} npm_${body(36)}`).text.endsWith(' [masked npm token]')).toBe(true);
  },
);
