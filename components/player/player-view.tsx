'use client';

import clsx from 'clsx';
import { History, Lightbulb } from 'lucide-react';
import { lazy, Suspense, useRef, useState, type ReactNode } from 'react';
import { Stage } from '../stage/stage';
import type { StageOptions } from '../stage/stage-options';
import { IconButton } from '../ui/button';
import { EventLog } from './event-log';
import { PlayerControls } from './player-controls';
import { useFullscreen } from './use-fullscreen';
import type { Player } from './use-player';
import { usePlayerKeys } from './use-player-keys';
import { WhyPanel } from './why-panel';

const KeysDialog = lazy(async () => ({ default: (await import('./keys-dialog')).KeysDialog }));

interface PlayerViewProps extends StageOptions {
  player: Player;
  panels?: 'both' | 'why' | 'none';
  /** At the right of the controls. */
  extra?: ReactNode;
  segmentNoun?: string;
  /** Switch them off where a page has a second player. */
  keys?: boolean;
  /** Above the stage in fullscreen, where the page's own words are out of sight. */
  caption?: ReactNode;
  className?: string;
}

/** The why panel and the log side by side; in a narrow box, one at a time. */
function Panels({
  player,
  concealed,
  withLog,
  className,
}: {
  player: Player;
  concealed?: boolean;
  withLog: boolean;
  className: string;
}): ReactNode {
  const [onLog, setOnLog] = useState(false);
  return (
    <div
      className={clsx(
        'card flex h-[clamp(5.5rem,19%,11rem)] shrink-0 overflow-hidden @2xl:h-[clamp(6.5rem,23%,11rem)]',
        className,
      )}
    >
      <WhyPanel
        player={player}
        concealed={concealed}
        className={clsx('flex-3', onLog && '@max-2xl:hidden')}
      />
      {withLog && (
        <>
          <EventLog
            key={String(onLog)}
            player={player}
            className={clsx('flex-2 @2xl:border-l', !onLog && '@max-2xl:hidden')}
          />
          <IconButton
            size="sm"
            label={onLog ? 'Show why' : 'Show what happened'}
            onClick={() => setOnLog(!onLog)}
            className="mt-1 mr-1 @2xl:hidden"
          >
            {onLog ? <Lightbulb /> : <History />}
          </IconButton>
        </>
      )}
    </div>
  );
}

/** The stage with its panels, controls and keys, filling its box. */
export function PlayerView({
  player,
  panels = 'both',
  extra,
  segmentNoun = 'step',
  keys = true,
  caption,
  className,
  ...stage
}: PlayerViewProps): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const [fullscreen, onFullscreen] = useFullscreen(root);
  const [helping, setHelping] = useState(false);
  const onHelp = (): void => setHelping(true);
  usePlayerKeys(player, { enabled: keys, onFullscreen, onHelp });
  const enlarged = clsx(fullscreen && 'min-[1700px]:[zoom:1.35]');

  return (
    <div className={clsx('min-h-0 min-w-0', className)}>
      <div
        ref={root}
        data-player
        data-playing={player.playing}
        data-segment={player.position.segment}
        data-at-end={player.atSegmentEnd}
        className={clsx(
          '@container flex h-full flex-col gap-2',
          fullscreen && 'fixed inset-0 z-40 bg-page p-3',
        )}
      >
        {fullscreen && caption && (
          <div className={clsx('max-h-[35%] shrink-0 overflow-y-auto', enlarged)}>{caption}</div>
        )}
        <Stage player={player} className="flex-1" {...stage} />
        {panels !== 'none' && (
          <Panels
            player={player}
            concealed={stage.concealed}
            withLog={panels === 'both'}
            className={enlarged}
          />
        )}
        <PlayerControls
          {...{ player, segmentNoun, extra, fullscreen, onFullscreen }}
          onHelp={keys ? onHelp : undefined}
          className={enlarged}
        />
        {helping && (
          <Suspense>
            <KeysDialog segmentNoun={segmentNoun} onClose={() => setHelping(false)} />
          </Suspense>
        )}
      </div>
    </div>
  );
}
