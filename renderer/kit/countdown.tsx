import { useEffect, useState } from 'react';
import { lengthOf } from './format.ts';

/** The time from now until `to`, or since `from`, ticking each second. */
export function Countdown(props: { to: string } | { from: string }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const stamp = 'to' in props ? props.to : props.from;
  const ahead = Date.parse(stamp) - Date.now();
  return (
    <time dateTime={stamp} title={new Date(stamp).toLocaleString()}>
      {lengthOf('to' in props ? ahead : -ahead)}
    </time>
  );
}
