import { useEffect, useEffectEvent } from 'react';
import type { HistoryWindow, Moment } from '@/lib/history/history';
import { errorText } from '../../api/client';
import { usePlayer, type Player } from '../../player/use-player';
import { toast } from '../../ui/toast';
import { momentAt, positionOf } from './moments';

export interface HistoryPlayer {
  player: Player;
  /** The moment on screen. */
  moment: Moment;
  /** Goes to any moment of the path, and loads the part around it if that is not here yet. */
  goTo: (moment: Moment, options?: { play?: boolean }) => Promise<void>;
}

/** Plays a window of a long history. `load` must put the window around a moment in `history`'s place. */
export function useHistoryPlayer(
  history: HistoryWindow,
  load: (at: Moment) => Promise<HistoryWindow>,
  autoPlay = false,
): HistoryPlayer {
  const player = usePlayer(history, { initial: positionOf(history, history.at) ?? 'end', autoPlay });

  async function loadAround(moment: Moment, play = false): Promise<void> {
    try {
      const loaded = await load(moment);
      const position = positionOf(loaded, loaded.at);
      if (position) player.seek(position, { play });
    } catch (error) {
      toast(errorText(error), { tone: 'bad' });
    }
  }

  // Reaching either edge of the window brings in what lies beyond it.
  const { segments, outline } = history;
  const { segment, event } = player.position;
  const row = segments[segment]?.id;
  const atLastRow = player.atSegmentEnd && segment === segments.length - 1;
  const atEdge = (atLastRow && row !== outline.at(-1)?.id) || (segment === 0 && row !== outline[0]?.id);
  const extend = useEffectEvent(() => row && void loadAround({ row, event }, player.playing));
  useEffect(() => {
    if (atEdge) extend();
  }, [atEdge]);

  return {
    player,
    moment: momentAt(history, player.position),
    async goTo(moment, { play = false } = {}) {
      const position = positionOf(history, moment);
      if (position) player.seek(position, { play });
      else await loadAround(moment, play);
    },
  };
}
