import { useQuery } from '../../host/use-query.ts';
import { Field, Input } from '../../kit/controls.tsx';

/** A domain's name, with those in use as suggestions. */
export function DomainField({ value, onChange }: { value: string; onChange(value: string): void }) {
  const { data: domains } = useQuery('memory.domains', {});
  return (
    <Field label="Domain">
      {(id) => (
        <>
          <Input
            id={id}
            list={`${id}-known`}
            placeholder="None"
            value={value}
            onFocus={(event) => event.target.select()}
            onChange={(event) => onChange(event.target.value)}
          />
          <datalist id={`${id}-known`}>
            {domains?.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}
