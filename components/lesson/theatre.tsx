import clsx from 'clsx';
import { SquareTerminal } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { NarratedLesson } from '@/lib/lessons/narration';
import { EventLog } from '../player/event-log';
import { PlayerControls } from '../player/player-controls';
import { usePlayerShell } from '../player/use-player-shell';
import { WhyPanel } from '../player/why-panel';
import { Stage } from '../stage/stage';
import type { Picking } from '../stage/stage-options';
import { Button } from '../ui/button';
import { ManifestView } from './manifest-view';
import type { LessonRun } from './use-lesson';
import { usePageTurn } from './use-page-turn';

interface TheatreProps {
  lesson: NarratedLesson;
  run: LessonRun;
  /** The learner is back from their own cluster, and the focus goes to the way there. */
  returned: boolean;
  onTakeOver: () => void;
  /** The narration. */
  children: ReactNode;
}

function pickingOf({ stop, step, phase, answer }: LessonRun): Picking | undefined {
  const objects = step.prediction?.options.map(({ object }) => object) ?? [];
  const candidates = objects.filter((object) => object !== undefined);
  if (typeof stop !== 'number' || phase !== 'asking' || candidates.length === 0) return undefined;
  return { candidates, onPick: (key) => answer(objects.indexOf(key)) };
}

/** Enough of an open question to show that there is one. */
const QUESTION_PEEK = 72;

/** Brings the stage to the top of a phone's column, or goes further if an open question would be out of sight. */
function scrollToAction(column: HTMLElement): void {
  // The stage may be stuck to the top, so its own place is read from the outline above it.
  const [outline, question] = ['nav', '[data-prediction=open]'].map((part) =>
    column.querySelector(part)?.getBoundingClientRect(),
  );
  const { top, bottom } = column.getBoundingClientRect();
  if (outline)
    column.scrollBy(0, Math.max(outline.bottom - top, (question?.top ?? -Infinity) + QUESTION_PEEK - bottom));
}

/** The window, shared out. On a phone all but the controls is one column that scrolls, under the stage if there is room. */
export function Theatre({ lesson, run, returned, onTakeOver, children }: TheatreProps): ReactNode {
  const { player, stop, step, phase } = run;
  const { frame, controls, help } = usePlayerShell(player, 'step');
  const column = useRef<HTMLDivElement>(null);
  usePageTurn(run, () => column.current && scrollToAction(column.current));

  const onStep = typeof stop === 'number';
  const concealed = onStep && phase === 'asking';
  const moving = onStep && phase === 'moving';

  return (
    <div
      {...frame}
      className={clsx(
        'flex flex-col bg-page px-2 pb-2 lg:grid lg:gap-y-2',
        'lg:grid-cols-[clamp(22.5rem,31%,30rem)_minmax(0,1fr)] lg:grid-rows-[minmax(0,1fr)_clamp(8rem,21%,12rem)_auto] lg:gap-x-4 lg:px-4 lg:py-3 lg:[grid-template-areas:"words_stage""words_reasons""words_controls"]',
        controls.fullscreen
          ? 'fixed inset-0 z-40 min-[1700px]:[zoom:1.25]'
          : 'h-below-header lg:min-h-[32rem]',
      )}
    >
      <div
        ref={column}
        className="relative -mx-2 flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-2 lg:contents"
      >
        {children}
        <div
          className={clsx(
            '-order-2 grid min-h-0 shrink-0 grid-cols-1 grid-rows-1 [grid-area:stage] max-lg:h-[clamp(min(21rem,100%),46%,32rem)]',
            onStep && 'top-0 z-10 bg-page upright:sticky upright:shadow-[0_0_0_0.5rem_var(--color-page)]',
          )}
        >
          <Stage
            player={player}
            concealed={concealed}
            pick={pickingOf(run)}
            spotlight={onStep && phase === 'explained' ? step.spotlight : undefined}
            empty={lesson.manifest && <ManifestView {...lesson.manifest} />}
          />
        </div>
        {/* While a step moves on a phone, its reasons come straight under the stage. */}
        <div
          className={clsx(
            'card flex shrink-0 overflow-hidden [grid-area:reasons] max-lg:flex-col upright:**:scroll-mt-88',
            moving ? '-order-1 max-lg:h-32' : 'order-last',
          )}
        >
          <WhyPanel player={player} concealed={concealed} className="lg:flex-3" />
          <EventLog
            player={player}
            className={clsx('max-lg:h-44 max-lg:border-t lg:flex-2 lg:border-l', moving && 'max-lg:hidden')}
          />
        </div>
      </div>
      <PlayerControls
        player={player}
        {...controls}
        className="[grid-area:controls]"
        extra={
          <Button size="sm" autoFocus={returned} onClick={onTakeOver} aria-label="Take over from here">
            <SquareTerminal />
            <span>
              Take over<span className="@max-md:hidden"> from here</span>
            </span>
          </Button>
        }
      />
      {help}
    </div>
  );
}
