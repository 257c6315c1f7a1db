import { useEffect, useState } from 'react';

/** Longer than a double click, and shorter than reading anything. */
const ARMING_MS = 600;

/** False just after an item has opened, when a click or a key can only have been meant for the one before. */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return armed;
}
