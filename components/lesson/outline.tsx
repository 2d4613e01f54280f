import clsx from 'clsx';
import { Check, CircleHelp, Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NarratedLesson } from '@/lib/lessons/narration';
import type { Stop } from './address';
import type { LessonRun } from './use-lesson';

interface OutlineEntry {
  stop: Stop;
  title: string;
  mark: ReactNode;
  done: boolean;
}

export function outlineOf(lesson: NarratedLesson, seen: string[]): OutlineEntry[] {
  return [
    { stop: 'opening', title: 'The question', mark: <CircleHelp aria-hidden />, done: false },
    ...lesson.steps.map(({ id, title }, stop) => ({ stop, title, mark: stop + 1, done: seen.includes(id) })),
    { stop: 'recap', title: 'Recap', mark: <Flag aria-hidden />, done: false },
  ];
}

/**
 * A row of numbers where height is short. In a tall window it is a list of titles, whose items join
 * the parent's flex order so that the current one's card can open among them.
 */
export function Outline({ entries, run }: { entries: OutlineEntry[]; run: LessonRun }): ReactNode {
  return (
    <nav aria-label="Steps" className="order-first tall:contents">
      <ol className="flex items-center tall:contents">
        {entries.map(({ stop, title, mark, done }, place) => {
          const current = stop === run.stop;
          const name = typeof stop === 'number' ? `Step ${stop + 1}: ${title}` : title;
          return (
            <li
              key={stop}
              style={{ order: place }}
              className="flex items-center before:h-px before:flex-1 before:bg-line-strong not-first:flex-1 first:before:hidden tall:flex-none! tall:before:hidden"
            >
              <button
                type="button"
                title={name}
                aria-label={done ? `${name} (watched)` : name}
                aria-current={current ? 'step' : undefined}
                onClick={() => run.goTo(stop)}
                className={clsx(
                  'flex items-center gap-2.5 rounded-full p-0.5 text-left text-sm tall:w-full tall:rounded-control tall:px-2 tall:py-[3px] tall:hover:bg-ink/5',
                  current ? 'font-semibold' : 'text-muted hover:text-ink',
                )}
              >
                <span
                  className={clsx(
                    'grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold transition-colors [&_svg]:size-3.5',
                    current
                      ? 'bg-accent text-on-accent'
                      : done
                        ? 'bg-good-soft text-good'
                        : 'border border-line-strong bg-surface',
                  )}
                >
                  {done && !current ? <Check aria-hidden /> : mark}
                </span>
                <span className="hidden tall:inline">{title}</span>
              </button>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
