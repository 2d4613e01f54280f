import { useEffect, useEffectEvent, useState } from 'react';

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  retry: () => void;
}

/** Loads once when the component mounts, and again on `retry`. Give the component a key to load something else. */
export function useLoaded<Value>(load: () => Promise<Value>): Loaded<Value> {
  const [tries, setTries] = useState(0);
  const [outcome, setOutcome] = useState<{ value?: Value; error?: unknown }>({});
  const start = useEffectEvent(load);
  useEffect(() => {
    let wanted = true;
    start().then(
      (value) => wanted && setOutcome({ value }),
      (error: unknown) => wanted && setOutcome({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [tries]);
  const retry = (): void => {
    setOutcome({});
    setTries(tries + 1);
  };
  return { ...outcome, retry };
}
