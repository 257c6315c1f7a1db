import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

const secret = (bytes: number) => randomBytes(bytes).toString('base64url');
const digest = (text: string) => createHash('sha256').update(text).digest();

/** Compares in constant time. Hashing first gives both sides one length. */
export function isSame(given: string, expected: string): boolean {
  return timingSafeEqual(digest(given), digest(expected));
}

/** Who may use one run of the server: a browser trades a one-time ticket for the cookie. */
export class Admission {
  /** Cookies ignore ports, so only a path that no other local server can guess keeps ours from it. */
  readonly prefix = `/${secret(16)}`;
  readonly #cookie = secret(32);
  #ticket: string | null = null;

  /** A new ticket, which replaces any that is still unused. */
  issue(): string {
    this.#ticket = secret(24);
    return this.#ticket;
  }

  /** The cookie's value for a good ticket, which is then spent. */
  redeem(ticket: string): string | null {
    if (this.#ticket === null || !isSame(ticket, this.#ticket)) return null;
    this.#ticket = null;
    return this.#cookie;
  }

  admits(cookie: string | undefined): boolean {
    return cookie !== undefined && isSame(cookie, this.#cookie);
  }
}
