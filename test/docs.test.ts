import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from './support/environment.ts';

const MANUAL = fs.globSync('docs/*.md', { cwd: PROJECT_ROOT });
const PAGES = ['README.md', 'CONTRIBUTING.md', ...MANUAL];

const tokensOf = (page) =>
  new MarkdownIt({ html: true }).parse(fs.readFileSync(path.join(PROJECT_ROOT, page), 'utf8'), {});

/** The links and images of a page that stay in the project, as paths from its top. */
function linksOf(page) {
  return tokensOf(page)
    .flatMap((token) => token.children ?? [])
    .map((token) => token.attrGet('href') ?? token.attrGet('src'))
    .filter((target) => target && !URL.canParse(target))
    .map((target) => {
      const [file, anchor] = target.split('#');
      return { target, file: file ? path.join(path.dirname(page), file) : page, anchor };
    });
}

/** As GitHub names headings. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter((_token, at, all) => all[at - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test.each(PAGES)('every link in %s leads to a file, and to a heading if it names one', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) =>
      !fs.existsSync(path.join(PROJECT_ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ target }) => target)).toEqual([]);
});

test('the README lists every page of the manual', () => {
  const listed = linksOf('README.md').map(({ file }) => file);
  expect(MANUAL.filter((page) => !listed.includes(page))).toEqual([]);
});

test("the architecture's table of layers has the core's folders", () => {
  const text = fs.readFileSync(path.join(PROJECT_ROOT, 'docs/architecture.md'), 'utf8');
  const table = text.slice(text.indexOf('| Layer |')).split('\n\n')[0];
  const layers = table.split('\n').flatMap((row) => row.split('|')[1].match(/(?<=`)\w+(?=`)/g) ?? []);
  expect(layers.toSorted()).toEqual(fs.readdirSync(path.join(PROJECT_ROOT, 'main/core')).toSorted());
});
