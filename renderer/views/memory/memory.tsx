import { Plus } from 'lucide-react';
import { useState } from 'react';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { Button, Segmented } from '../../kit/controls.tsx';
import { Spacer, View } from '../../kit/layout.tsx';
import { AddReflection } from './add-reflection.tsx';
import { Identities } from './identities.tsx';
import { Reflections } from './reflections.tsx';

const TABS = [
  { value: 'reflections', label: 'Reflections' },
  { value: 'identities', label: 'Identities' },
] as const;

export function Memory({ route }: { route: Route }) {
  const tab = route.params.tab === 'identities' ? 'identities' : 'reflections';
  const { repo } = route.params;
  const [adding, setAdding] = useState(false);
  const tools = (
    <>
      <Segmented
        label="Show"
        value={tab}
        options={TABS}
        onChange={(value) => go(hrefOf('memory', null, { tab: value }))}
      />
      <Spacer />
      <Button icon={Plus} shortcut="c" onClick={() => setAdding(true)}>
        Add a reflection
      </Button>
    </>
  );
  return (
    <View title="Memory" tools={tools}>
      {tab === 'identities' ? <Identities repo={repo ?? null} /> : <Reflections route={route} />}
      {adding && <AddReflection repo={repo} onClose={() => setAdding(false)} />}
    </View>
  );
}
