import { useEffect, useRef, useState } from 'react';
import { TABLES } from '../host/changes.ts';
import { go, useRoute } from '../host/location.ts';
import { usePreferences } from '../host/preferences.ts';
import { hrefOf } from '../host/route.ts';
import { useQuery } from '../host/use-query.ts';
import { useKeys } from '../kit/keys.ts';
import { Boundary, Failed, Loading } from '../kit/states.tsx';
import { FirstRun } from '../views/first-run/first-run.tsx';
import { Banners } from './banners.tsx';
import styles from './shell.module.css';
import { Sidebar } from './sidebar.tsx';
import { Toasts } from './toasts.tsx';
import { VIEWS } from './views.ts';

export function App() {
  const route = useRoute();
  const view = VIEWS.find(({ name }) => name === route.view) ?? VIEWS[0];
  const { data: glance, error } = useQuery('overview.glance', {}, [
    ...TABLES.posts,
    ...TABLES.sessions,
    ...TABLES.repos,
    ...TABLES.needs,
    ...TABLES.wakes,
  ]);
  const isLoading = !glance && !error;
  const skipped = usePreferences((preferences) => preferences.skippedSetup);
  // Once begun, setup stays until it is left, by its button or a link, although
  // adding a repo ends the emptiness that called for it.
  const [settingUp, setSettingUp] = useState(false);
  if (settingUp && view !== VIEWS[0]) setSettingUp(false);
  const isFirstRun = view === VIEWS[0] && (settingUp || (glance?.empty && !skipped));

  // Tab then starts in the view that was gone to, and not at the top of the sidebar.
  const main = useRef<HTMLElement>(null);
  const shown = isLoading || isFirstRun ? null : view;
  useEffect(() => {
    if (shown && !main.current?.contains(document.activeElement)) main.current?.focus();
  }, [shown]);

  useKeys({
    ...Object.fromEntries(VIEWS.map(({ key, name }) => [`g ${key}`, () => go(hrefOf(name))])),
    '[': () => history.back(),
    ']': () => history.forward(),
  });

  function leaveSetup() {
    usePreferences.setState({ skippedSetup: glance?.empty ?? false });
    setSettingUp(false);
  }

  if (isLoading) return <Loading />;
  return (
    <div className={styles.window}>
      <Banners glance={glance} />
      {isFirstRun ? (
        <FirstRun onBegin={() => setSettingUp(true)} onLeave={leaveSetup} />
      ) : (
        <div className={styles.room}>
          <Sidebar current={view} glance={glance} />
          <main ref={main} className={styles.main} tabIndex={-1}>
            <Boundary
              key={view.name}
              fallback={(message, retry) => (
                <Failed title={`${view.title} ran into a fault`} message={message} retry={retry} />
              )}
            >
              <view.Component route={route} />
            </Boundary>
          </main>
        </div>
      )}
      <Toasts />
    </div>
  );
}
