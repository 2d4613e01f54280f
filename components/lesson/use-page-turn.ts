import { useEffect, useEffectEvent, useRef } from 'react';
import type { LessonRun } from './use-lesson';

/** Calls back when other words come on show: another step, or another phase of this one. */
export function usePageTurn({ stop, phase }: LessonRun, onTurn: () => void): void {
  const page = `${stop} ${phase}`;
  const shown = useRef(page);
  const turn = useEffectEvent(onTurn);
  useEffect(() => {
    if (shown.current !== page) turn();
    shown.current = page;
  }, [page]);
}
