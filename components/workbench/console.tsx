import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { HistoryWindow } from '@/lib/history/history';
import type { Position } from '@/lib/scene/timeline';
import type { Line } from '../terminal/line';

export const CONSOLE_CLASS =
  'flex min-h-0 min-w-0 flex-col overflow-hidden rounded-card border border-term-line bg-term font-mono text-xs leading-[1.15rem] text-term-ink scheme-dark';

/** How a terminal line stands against the moment on screen. */
export function asideIn(
  history: HistoryWindow,
  { segment }: Position,
  playing: boolean,
): (line: Line) => 'later' | 'other branch' | undefined {
  const places = new Map(history.outline.map((row, index) => [row.id, { index, events: row.events }]));
  const shown = places.get(history.segments[segment]?.id ?? '')?.index ?? 0;
  return ({ row }) => {
    const place = row === undefined ? undefined : places.get(row);
    if (row !== undefined && !place) return 'other branch';
    return !playing && place && place.index > shown && place.events > 0 ? 'later' : undefined;
  };
}

interface ConsoleButtonProps {
  pressed?: boolean;
  disabled?: boolean;
  title?: string;
  onClick: () => void;
  children: ReactNode;
}

/** A button on the terminal's dark ground. */
export function ConsoleButton({ pressed, children, ...button }: ConsoleButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={pressed}
      {...button}
      className={clsx(
        'inline-flex h-7 shrink-0 items-center gap-1.5 rounded-md px-2 font-sans text-[0.8125rem] font-medium whitespace-nowrap -outline-offset-2 disabled:opacity-50 [&_svg]:size-3.5',
        pressed ? 'bg-white/12 text-term-ink' : 'text-term-muted hover:bg-white/8 hover:text-term-ink',
      )}
    >
      {children}
    </button>
  );
}

export function ConsoleBar({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div
      className={clsx('flex shrink-0 items-center gap-1 border-b border-term-line p-1 sm:p-1.5', className)}
    >
      {children}
    </div>
  );
}
