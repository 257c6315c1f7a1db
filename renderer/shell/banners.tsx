import { FlaskConical, ShieldAlert, Unplug } from 'lucide-react';
import type { Glance } from '../../main/core/overview/glance.ts';
import { useConnected } from '../host/events.ts';
import { Notice } from '../kit/states.tsx';
import { PauseBanner } from './pause-banner.tsx';

export function Banners({ glance }: { glance: Glance | undefined }) {
  const connected = useConnected();
  return (
    <>
      {!connected && (
        <Notice edge icon={Unplug}>
          The connection to Legion is lost, so nothing here is live. If its server has stopped, run `legion
          serve` again.
        </Notice>
      )}
      {glance?.actor === 'agent' && (
        <Notice edge tone="attention" icon={ShieldAlert}>
          An agent started this window, so it has no operator rights and cannot write as you. To get them,
          start Legion from your own terminal.
        </Notice>
      )}
      {glance?.demo && (
        <Notice edge tone="accent" icon={FlaskConical}>
          Sample data. This team and its product are made up, and nothing you do here is kept. Run `legion
          app` for your own team.
        </Notice>
      )}
      {glance?.pause && <PauseBanner pause={glance.pause} />}
    </>
  );
}
