import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { nkeys } from '@nats-io/transport-node';

export const missingOpenssl =
  spawnSync('openssl', ['version']).error && 'openssl is not installed. `.ci/run` installs it';

/** A certificate for `host` that signs itself, and its key, as files in `folder`. */
export function makeCertificate(folder, name, host = 'IP:127.0.0.1') {
  const [cert, key] = ['crt', 'key'].map((ending) => path.join(folder, `${name}.${ending}`));
  const request = 'req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256'.split(' ');
  const names = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=${host}`];
  execFileSync('openssl', [...request, ...names, '-out', cert, '-keyout', key], { stdio: 'ignore' });
  return { cert, key };
}

const seedOf = (pair) => Buffer.from(pair.getSeed()).toString();

/** A server's configuration, and the seed of its one user. */
export function makeNkey() {
  const user = nkeys.createUser();
  return { config: `authorization { users = [{ nkey: ${user.getPublicKey()} }] }`, seed: seedOf(user) };
}

/** A server's configuration in operator mode, and the text of a user's .creds file, as `nsc` makes them. */
export function makeCreds() {
  const [operator, user] = [nkeys.createOperator(), nkeys.createUser()];
  const [system, account] = [nkeys.createAccount(), nkeys.createAccount()];
  function jwt(issuer, subject, type, more) {
    const claims = {
      iss: issuer.getPublicKey(),
      sub: subject.getPublicKey(),
      nats: { type, version: 2, ...more },
    };
    const signed = [{ typ: 'JWT', alg: 'ed25519-nkey' }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString('base64url')}`;
  }
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = { ...unlimited, conn: -1, disk_storage: -1, streams: -1, consumer: -1 };
  const block = (title, text) => `-----BEGIN ${title}-----\n${text}\n------END ${title}------\n\n`;
  return {
    config: `operator: ${jwt(operator, operator, 'operator')}
      system_account: ${system.getPublicKey()}
      resolver: MEMORY
      resolver_preload: {
        ${system.getPublicKey()}: ${jwt(operator, system, 'account')}
        ${account.getPublicKey()}: ${jwt(operator, account, 'account', { limits })}
      }`,
    creds:
      block('NATS USER JWT', jwt(account, user, 'user', unlimited)) + block('USER NKEY SEED', seedOf(user)),
  };
}
