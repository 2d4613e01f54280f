import clsx from 'clsx';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Moment, OutlineRow } from '@/lib/history/history';
import { ConsoleButton } from './console';

const PAGE = 200;

interface OutlineListProps {
  outline: readonly OutlineRow[];
  /** The row on screen. */
  current: string | undefined;
  onGo: (moment: Moment) => void;
}

/** Every command of a path. Choosing one goes to the moment after it. */
export function OutlineList({ outline, current, onGo }: OutlineListProps): ReactNode {
  const [firstShown, setFirstShown] = useState(
    Math.max(0, outline.findIndex(({ id }) => id === current) - PAGE),
  );
  const marked = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const list = marked.current?.closest('[data-scrolls]');
    list?.scrollTo({ top: (marked.current?.offsetTop ?? 0) - list.clientHeight / 2 });
  }, []);
  return (
    <>
      {firstShown > 0 && (
        <ConsoleButton onClick={() => setFirstShown(0)}>Show {firstShown} earlier</ConsoleButton>
      )}
      <ol aria-label="Commands">
        {outline.slice(firstShown).map(({ id, label, events }, offset) => (
          <li key={id}>
            <button
              ref={id === current ? marked : undefined}
              type="button"
              aria-current={id === current}
              onClick={() => onGo({ row: id, event: events })}
              className={clsx(
                'flex min-h-7 w-full items-baseline gap-2.5 rounded-md px-2 py-1 text-left -outline-offset-2 hover:bg-white/8',
                id === current && 'bg-white/12 shadow-[inset_2px_0_var(--color-term-accent)]',
                events ? 'text-term-ink' : 'text-term-muted',
              )}
            >
              <span className="min-w-5 text-right text-term-muted tabular-nums">{firstShown + offset}</span>
              <span className={clsx('min-w-0 flex-1 wrap-anywhere', !label && 'font-sans')}>
                {label || (firstShown + offset ? 'Time goes on' : 'The start')}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
