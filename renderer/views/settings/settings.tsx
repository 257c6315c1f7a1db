import { type Theme, usePreferences } from '../../host/preferences.ts';
import type { Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Segmented } from '../../kit/controls.tsx';
import { Card, Facts, Line, Section, Spacer, View } from '../../kit/layout.tsx';
import { Loaded } from '../../kit/states.tsx';
import { ClusterSettings } from '../cluster/settings.tsx';
import { Autonomy } from './autonomy.tsx';
import { Backups } from './backups.tsx';
import { ClaudeCode } from './claude-code.tsx';
import { CommandLine } from './command-line.tsx';
import { Doctor } from './doctor.tsx';
import { Outline } from './outline.tsx';
import { Repos } from './repos.tsx';
import { Schedules } from './schedules.tsx';
import { Wakes } from './wakes.tsx';

const THEMES: readonly { value: Theme; label: string }[] = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function Settings({ route }: { route: Route }) {
  const about = useQuery('setup.about', {});
  const sections = {
    client: (
      <Section title="Claude Code">
        <ClaudeCode about={about} />
      </Section>
    ),
    repos: (
      <Section title="Repos">
        <Repos />
      </Section>
    ),
    autonomy: <Autonomy />,
    wakes: <Wakes />,
    schedules: <Schedules />,
    cluster: <ClusterSettings />,
    backups: <Backups />,
    command: <CommandLine />,
    doctor: <Doctor />,
    appearance: <Appearance />,
    about: (
      <Section title="About">
        <Loaded query={about} what="this install's details">
          {({ version, build, data_dir, root }) => (
            <Card>
              <Facts
                facts={{
                  Version: `${version} (build ${build})`,
                  'Data directory': data_dir,
                  'Installed in': root,
                }}
              />
            </Card>
          )}
        </Loaded>
      </Section>
    ),
  };
  return (
    <View title="Settings">
      <Outline route={route} sections={sections} />
    </View>
  );
}

function Appearance() {
  const theme = usePreferences((preferences) => preferences.theme);
  return (
    <Section title="Appearance">
      <Card>
        <Line>
          Theme
          <Spacer />
          <Segmented
            label="Theme"
            value={theme}
            options={THEMES}
            onChange={(value) => usePreferences.setState({ theme: value })}
          />
        </Line>
      </Card>
    </Section>
  );
}
