import { expect, test } from 'vitest';
import { newsOf } from '../../main/desktop/news.ts';

const item = (id, summary = '') => ({ id, headline: `${id} asks you`, summary });

test('nothing new is no notification', () => {
  expect(newsOf([])).toBeNull();
});

test('one item is shown itself, with nothing that a desktop would read as markup', () => {
  expect(newsOf([item('api', '<a href="x">Ship?</a>')])).toEqual({
    title: 'api asks you',
    body: '‹a href="x"›Ship?‹/a›',
    to: '#/needs-you/api',
  });
});

test('items that come together share one, which opens the first', () => {
  expect(newsOf([...'abcd'].map((id) => item(id)))).toEqual({
    title: '4 new items need you',
    body: 'a asks you\nb asks you\nc asks you\nand more',
    to: '#/needs-you/a',
  });
});
