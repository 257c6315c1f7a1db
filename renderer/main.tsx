import { createRoot } from 'react-dom/client';
import { bridge } from './host/bridge.ts';

const root = createRoot(document.getElementById('root') ?? document.body);

async function show() {
  const reply = await bridge.call('team.threads', {});
  root.render(
    <main>
      <h1>Bullpen</h1>
      {reply.ok
        ? reply.value.threads.map(({ id, first }) => <p key={id}>{first.text}</p>)
        : reply.error.message}
    </main>,
  );
}

bridge.listen(show);
void show();
