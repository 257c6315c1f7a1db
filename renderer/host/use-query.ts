import { useEffect, useRef, useState } from 'react';
import type { Input, OperationName, Result } from '../../main/core/api/registry.ts';
import type { Failure } from '../../main/core/platform/errors.ts';
import { call } from './call.ts';
import { onChange } from './changes.ts';
import { coalesce } from './coalesce.ts';

export interface Query<Value> {
  /** The last value. It stays while the next one loads, and through a passing failure. */
  data: Value | undefined;
  error: Failure | null;
  /** Whether `data` and `error` answer the present input. */
  settled: boolean;
  reload(): void;
}

const isPassing = ({ code }: Failure) => code === 'StoreBusy' || code === 'Unexpected';

/** Reads an operation, and again whenever its input or one of `tables` changes, while it is on screen. */
export function useQuery<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  tables: readonly string[] = [],
): Query<Result<Name>> {
  const key = JSON.stringify([name, input]);
  const [last, setLast] = useState<{ key: string; data?: Result<Name>; error?: Failure }>({ key: '' });
  const wanted = useRef({ name, input, key });
  const [reload] = useState(() =>
    coalesce(async () => {
      const { name, input, key } = wanted.current;
      const reply = await call(name, input);
      setLast(({ data }) =>
        reply.ok
          ? { key, data: reply.value }
          : { key, error: reply.error, data: isPassing(reply.error) ? data : undefined },
      );
    }),
  );

  useEffect(() => {
    wanted.current = { name, input, key };
  });
  const watched = tables.join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` stands for the input, which `reload` reads from the ref.
  useEffect(() => {
    void reload();
    return onChange(watched.split(','), reload);
  }, [key, watched, reload]);

  return { data: last.data, error: last.error ?? null, settled: last.key === key, reload };
}
