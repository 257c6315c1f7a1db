import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { previewOf } from '../../kit/format.ts';
import { Card, Clamp, Line, Section, Spacer } from '../../kit/layout.tsx';
import { Ago, Badge, Name } from '../../kit/marks.tsx';

/** Below this, two notes share little more than their language. */
const LEAST_COSINE = 0.35;

/** The notes nearest in meaning, from every repo. Without a model it shows nothing: the list says why. */
export function Similar({ id, filters }: { id: string; filters: Route['params'] }) {
  const input = { id, 'cross-repo': true, limit: 4, 'min-score': LEAST_COSINE, preview: 300 };
  const notes = useQuery('memory.similar', input, ['reflections']).data?.reflections ?? [];
  if (notes.length === 0) return null;
  return (
    <Section title="Similar notes">
      <Card>
        {notes.map((note) => (
          <a key={note.id} href={hrefOf('memory', note.id, filters)}>
            <Line>
              <Name name={note.repo} plain />
              <Badge>cosine {note.cosine?.toFixed(2)}</Badge>
              <Spacer />
              <Ago at={note.created_at} />
            </Line>
            <Clamp lines={2}>{previewOf(note.text)}</Clamp>
          </a>
        ))}
      </Card>
    </Section>
  );
}
