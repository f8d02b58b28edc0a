import { useEffect, useState } from 'react';

/** Rises at a steady pace while the page is in view, for what can change with no word from the server. */
export function useTick(everyMs: number): number {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick((last) => last + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return tick;
}
