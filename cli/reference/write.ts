// `npm run docs` rewrites docs/cli.md. A test fails while that page is stale.
import fs from 'node:fs';
import { referenceMarkdown } from './markdown.ts';

fs.writeFileSync(new URL('../../docs/cli.md', import.meta.url), await referenceMarkdown());
