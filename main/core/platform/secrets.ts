export interface Masked {
  text: string;
  /** What was found, such as "GitHub token". */
  kinds: string[];
}

interface Rule {
  kind: string;
  /** A group named `lead` is kept; the rest of the match is masked. */
  pattern: RegExp;
}

// Every pattern starts at a fixed prefix or bounds its repeats, so masking stays linear in the text.
const RULES: readonly Rule[] = [
  {
    kind: 'private key',
    // A header only counts with key material after it; the footer may have been cut off.
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){16,}-----END [A-Z ]{0,30}-----|(?:(?:\s|\\n){1,8}[A-Za-z0-9+/=]{16,})+)/g,
  },
  { kind: 'GitHub token', pattern: /\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,})/g },
  { kind: 'GitLab token', pattern: /\bglpat-[\w-]{20,}/g },
  {
    kind: 'API key',
    pattern:
      /(?<![\w-])sk-(?:ant-[\w-]{16,}|(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[A-Z])[\w-]{20,}|[a-z0-9]{32,})/g,
  },
  { kind: 'AWS access key', pattern: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g },
  { kind: 'Google API key', pattern: /\bAIza[\w-]{35}/g },
  { kind: 'Slack token', pattern: /\b(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}/g },
  { kind: 'Slack webhook', pattern: /(?<lead>hooks\.slack\.com\/services\/)[\w/]{20,}/g },
  { kind: 'Stripe key', pattern: /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/g },
  { kind: 'npm token', pattern: /\bnpm_[A-Za-z0-9]{36,}/g },
  { kind: 'PyPI token', pattern: /\bpypi-Ag[\w-]{40,}/g },
  { kind: 'Hugging Face token', pattern: /\bhf_[A-Za-z0-9]{30,}/g },
  { kind: 'JSON web token', pattern: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g },
  { kind: 'bearer token', pattern: /(?<lead>\bBearer {1,4})(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{20,}=*/gi },
  { kind: 'password', pattern: /(?<lead>\bAuthorization: {0,4}Basic )[A-Za-z0-9+/]{12,}=*/gi },
  { kind: 'password', pattern: /(?<lead>:\/\/[^\s:/@]{0,100}:)(?![$<{[*])[^\s/@]{3,200}(?=@)/g },
  {
    kind: 'secret',
    // A long value of letters and digits, so that `token: string` and `password=$PASSWORD` stay readable.
    pattern:
      /(?<lead>(?:secret|token|password|passwd|(?:api|access|secret|private)[_-]?key)["']? {0,4}[:=] {0,4}["']?)(?=[\w+/=!@#%^*-]{0,200}\d)(?=[\w+/=!@#%^*-]{0,200}[a-z])[a-z0-9][\w+/=!@#%^*-]{11,}/gi,
  },
];

/** Replaces credentials with `[masked <kind>]`. */
export function maskSecrets(input: string): Masked {
  const kinds = new Set<string>();
  let text = input;
  for (const { kind, pattern } of RULES) {
    const lead = pattern.source.startsWith('(?<lead>') ? '$<lead>' : '';
    const masked = text.replace(pattern, `${lead}[masked ${kind}]`);
    if (masked !== text) kinds.add(kind);
    text = masked;
  }
  return { text, kinds: [...kinds] };
}
