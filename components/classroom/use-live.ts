import { useEffect, useEffectEvent, useState } from 'react';
import { errorText, isOffline } from '../api/client';

const UNREACHABLE = 'The server cannot be reached. The page will catch up by itself.';

interface Live<Data> {
  data: Data;
  /** Why the last refresh failed. The data is then the last that came. */
  error: string | null;
}

/** Keeps what the server rendered fresh, for as long as the tab is in view. */
export function useLive<Data>(rendered: Data, load: () => Promise<Data>, everyMs: number): Live<Data> {
  const [fresh, setFresh] = useState<{ data: Data; replaces: Data }>();
  const [error, setError] = useState<string | null>(null);

  const refresh = useEffectEvent(async () => {
    try {
      setFresh({ data: await load(), replaces: rendered });
      setError(null);
    } catch (failure) {
      setError(isOffline(failure) ? UNREACHABLE : errorText(failure));
    }
  });

  useEffect(() => {
    let loading = false;
    const tick = (): void => {
      if (loading || document.hidden) return;
      loading = true;
      void refresh().finally(() => (loading = false));
    };
    const timer = setInterval(tick, everyMs);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [everyMs]);

  return { data: fresh?.replaces === rendered ? fresh.data : rendered, error };
}

/** A larger class is dearer to count, and is watched less closely. */
export function refreshMs(learners: number): number {
  return Math.max(4000, learners * 10);
}
