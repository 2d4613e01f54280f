'use client';

import clsx from 'clsx';
import {
  ChevronLeft,
  ChevronRight,
  Keyboard,
  Maximize,
  Minimize,
  Pause,
  Play,
  RotateCcw,
  StepBack,
  StepForward,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { playableOf } from '@/lib/scene/playback';
import { Button, IconButton } from '../ui/button';
import { Scrubber } from './scrubber';
import { SPEEDS, type Player } from './use-player';

interface PlayerControlsProps {
  player: Player;
  segmentNoun?: string;
  extra?: ReactNode;
  fullscreen?: boolean;
  onFullscreen?: () => void;
  onHelp?: () => void;
  className?: string;
}

export function PlayerControls({
  player,
  segmentNoun = 'step',
  extra,
  fullscreen,
  onFullscreen,
  onHelp,
  className,
}: PlayerControlsProps): ReactNode {
  const { playing, speed, hold, atSegmentEnd, atEnd } = player;
  const empty = playableOf(player.timeline).length === 0;
  const finished = !playing && !empty && (hold ? atSegmentEnd : atEnd);
  const [PlayIcon, playWord] = playing ? [Pause, 'Pause'] : finished ? [RotateCcw, 'Replay'] : [Play, 'Play'];
  const faster = SPEEDS.find((choice) => choice > speed) ?? SPEEDS[0];
  return (
    <div role="group" aria-label="Playback" className={clsx('@container card shrink-0', className)}>
      <div className="flex flex-wrap items-center gap-x-1.5 px-2 pt-0.5 pb-2 @2xl:flex-nowrap @2xl:pt-2">
        <Button
          size="sm"
          aria-label={`Back a ${segmentNoun}`}
          title={`Back a ${segmentNoun} (←)`}
          onClick={player.back}
          className="@max-3xl:px-2"
        >
          <ChevronLeft />
          <span className="@max-3xl:hidden">Back</span>
        </Button>
        <Button
          size="sm"
          variant={finished ? 'secondary' : 'primary'}
          disabled={empty}
          aria-label={playWord}
          title={`${playWord} (Space)`}
          onClick={playing ? player.pause : player.play}
          className="w-11 @md:w-22"
        >
          <PlayIcon />
          <span className="@max-md:hidden">{playWord}</span>
        </Button>
        <Button
          size="sm"
          variant={finished && hold && !atEnd ? 'primary' : 'secondary'}
          aria-label={`Next ${segmentNoun}`}
          title={`Next ${segmentNoun} (→)`}
          onClick={player.next}
          className="@max-3xl:px-2"
        >
          <span className="@max-3xl:hidden">Next</span>
          <ChevronRight />
        </Button>
        <div className="order-first flex min-w-32 basis-full items-center gap-1 @2xl:order-none @2xl:flex-1">
          <IconButton size="sm" label="Previous event" onClick={player.stepBack}>
            <StepBack />
          </IconButton>
          <Scrubber player={player} segmentNoun={segmentNoun} className="flex-1" />
          <IconButton size="sm" label="Next event" onClick={player.stepForward}>
            <StepForward />
          </IconButton>
        </div>
        <Button
          size="sm"
          variant="ghost"
          aria-label={`Speed ${speed}×`}
          title={`Switch to ${faster}×`}
          onClick={() => player.setSpeed(faster)}
          className="ml-auto w-9 tabular-nums"
        >
          {speed}×
        </Button>
        {onHelp && (
          <IconButton size="sm" label="Keys" onClick={onHelp} className="@max-3xl:hidden">
            <Keyboard />
          </IconButton>
        )}
        {onFullscreen && (
          <IconButton size="sm" label={fullscreen ? 'Leave fullscreen' : 'Fullscreen'} onClick={onFullscreen}>
            {fullscreen ? <Minimize /> : <Maximize />}
          </IconButton>
        )}
        {extra}
      </div>
    </div>
  );
}
