import { useEffect, useState } from 'react';
import { phaseMs, type Beat } from '@/lib/scene/beats';
import type { Player } from '../player/use-player';

const MOST_STEPS = 20;

/** The seconds that have visibly passed in the beat in flight, so that clocks and countdowns run instead of jumping. */
export function useSecondsPassed(player: Player | undefined): number {
  const { beat, phase = null, playing = false, speed = 1 } = player ?? {};
  const [run, setRun] = useState<{ beat?: Beat; seconds: number }>({ seconds: 0 });
  useEffect(() => {
    if (!beat || phase !== 'wait' || !playing) return undefined;
    const steps = Math.min(beat.seconds, MOST_STEPS);
    let step = 0;
    const timer = setInterval(
      () => setRun({ beat, seconds: Math.round((Math.min(++step, steps) * beat.seconds) / steps) }),
      phaseMs(beat, 'wait') / speed / steps,
    );
    return () => {
      clearInterval(timer);
      setRun({ seconds: 0 });
    };
  }, [beat, phase, playing, speed]);

  if (!beat || phase === null || phase === 'change') return 0;
  if (phase !== 'wait') return beat.seconds;
  return run.beat === beat ? run.seconds : 0;
}
