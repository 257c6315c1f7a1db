import { CircleCheck, CircleX, RotateCw, TriangleAlert } from 'lucide-react';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Card, Faint, Section, Stack } from '../../kit/layout.tsx';
import { Message } from '../../kit/marks.tsx';
import { Loaded } from '../../kit/states.tsx';
import styles from './settings.module.css';

const STATUSES = {
  ok: { Icon: CircleCheck, tone: 'good', label: 'Fine' },
  warn: { Icon: TriangleAlert, tone: 'attention', label: 'Warning' },
  fail: { Icon: CircleX, tone: 'danger', label: 'Failure' },
};

export function Doctor() {
  const query = useQuery('setup.doctor', {}, ['watch.toml']);
  const again = (
    <Button look="quiet" icon={RotateCw} onClick={query.reload}>
      Check again
    </Button>
  );
  return (
    <Section title="Doctor" aside={again}>
      <Loaded query={query} what="the doctor's checks">
        {(checks) => (
          <Card>
            {checks.map(({ name, status, detail, fix }) => {
              const { Icon, tone, label } = STATUSES[status];
              return (
                <div key={name} className={styles.check} data-tone={tone}>
                  <Icon role="img" aria-label={label} />
                  <strong>{name === 'github' ? 'GitHub' : name}</strong>
                  <Stack>
                    <Faint>
                      <Message>{detail}</Message>
                    </Faint>
                    {fix && (
                      <p>
                        <Message>{fix}</Message>
                      </p>
                    )}
                  </Stack>
                </div>
              );
            })}
          </Card>
        )}
      </Loaded>
    </Section>
  );
}
