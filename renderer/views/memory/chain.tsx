import { CornerDownRight } from 'lucide-react';
import { useState } from 'react';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { plural, previewOf } from '../../kit/format.ts';
import { Card, Clamp, Line, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Badge, Name } from '../../kit/marks.tsx';
import { Notice } from '../../kit/states.tsx';
import { indentsOf } from './indents.ts';
import styles from './memory.module.css';

const PAGE = 30;
const DEEPEST_INDENT = 6;

/** The tree that a reflection is in. One that stands alone shows nothing. */
export function Chain({ id, filters }: { id: string; filters: Route['params'] }) {
  const { data: links = [], error } = useQuery('memory.chain', { id }, ['reflections']);
  const [shown, setShown] = useState(PAGE);
  if (error) return <Notice>{error.message}</Notice>;
  if (links.length < 2) return null;
  const indents = indentsOf(links);
  return (
    <Section title="Chain" aside={plural(links.length, 'link')}>
      <Card>
        {links.slice(0, shown).map((link, index) => {
          const { level = 0, forks = false } = indents[index] ?? {};
          return (
            <a
              key={link.id}
              className={styles.link}
              href={hrefOf('memory', link.id, filters)}
              aria-current={link.id === id}
            >
              <span style={{ width: `${Math.min(level, DEEPEST_INDENT) * 22}px` }}>
                {forks && <CornerDownRight role="img" aria-label="Branch" />}
              </span>
              <Stack>
                <Line>
                  <Name name={link.repo} plain />
                  {link.archived_at && <Badge>archived</Badge>}
                  <Spacer />
                  <Ago at={link.created_at} />
                </Line>
                <Clamp lines={2}>{previewOf(link.text)}</Clamp>
              </Stack>
            </a>
          );
        })}
      </Card>
      {links.length > shown && <Button onClick={() => setShown(shown + PAGE)}>Show more of the chain</Button>}
    </Section>
  );
}
