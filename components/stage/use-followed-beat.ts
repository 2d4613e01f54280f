import { useEffect, type RefObject } from 'react';
import type { Player } from '../player/use-player';
import { objectIn } from './canvas';

const HEADROOM = 12;

/** In a scene that scrolls, brings the workload that a beat is about into view. The page itself never moves. */
export function useFollowedBeat(viewport: RefObject<HTMLElement | null>, player: Player | undefined): void {
  const lead = player?.beat?.lead;
  const subject = lead?.subject ?? (lead?.actor === 'user' && 'key' in lead ? lead.key : undefined);
  // Only a change of subject scrolls, so that the learner can look around meanwhile.
  useEffect(() => {
    const box = viewport.current;
    const object = objectIn(box, subject);
    if (!box || !object) return;
    const offset = object.getBoundingClientRect().top - box.getBoundingClientRect().top;
    if (offset < 0 || offset > box.clientHeight * 0.7) box.scrollBy({ top: offset - HEADROOM });
  }, [viewport, subject]);
}
