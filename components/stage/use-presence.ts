import { useEffect, useState } from 'react';

const LEAVING_MS = 450;

interface Present<Entry> {
  id: string;
  entry: Entry;
  leaving: boolean;
}

function merged<Entry>(
  shown: Present<Entry>[],
  entries: Entry[],
  idOf: (entry: Entry) => string,
): Present<Entry>[] {
  const fresh = new Map(entries.map((entry) => [idOf(entry), entry]));
  const kept = shown.map(({ id, entry }) => ({
    id,
    entry: fresh.get(id) ?? entry,
    leaving: !fresh.delete(id),
  }));
  return [...kept, ...[...fresh].map(([id, entry]) => ({ id, entry, leaving: false }))];
}

/**
 * The entries, and for a moment those that have just gone, so that they can fade.
 * They keep the order in which they came, since an element that is moved in the document loses its transition.
 */
export function usePresence<Entry>(entries: Entry[], idOf: (entry: Entry) => string): Present<Entry>[] {
  const [state, setState] = useState(() => ({ entries, shown: merged([], entries, idOf) }));
  if (state.entries !== entries) setState({ entries, shown: merged(state.shown, entries, idOf) });

  const anyLeaving = state.shown.some(({ leaving }) => leaving);
  useEffect(() => {
    if (!anyLeaving) return undefined;
    const timer = setTimeout(
      () => setState((now) => ({ ...now, shown: now.shown.filter(({ leaving }) => !leaving) })),
      LEAVING_MS,
    );
    return () => clearTimeout(timer);
  }, [anyLeaving]);
  return state.shown;
}
