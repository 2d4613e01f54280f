import clsx from 'clsx';
import { Check, CircleAlert, CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Spinner } from './spinner';

export type SaveState = 'idle' | 'saving' | 'saved' | 'offline' | 'failed';

const LOOKS = {
  idle: { icon: null, text: '', colour: '' },
  saving: { icon: <Spinner className="size-3!" />, text: 'Saving…', colour: 'text-muted' },
  saved: { icon: <Check aria-hidden />, text: 'Saved', colour: 'text-muted' },
  offline: { icon: <CloudOff aria-hidden />, text: 'Offline, will retry', colour: 'text-warn' },
  failed: { icon: <CircleAlert aria-hidden />, text: 'Not saved', colour: 'text-bad' },
};

/** Only trouble is announced: a screen reader need not hear of every save. */
export function SaveStatus({ state, className }: { state: SaveState; className?: string }): ReactNode {
  const { icon, text, colour } = LOOKS[state];
  const trouble = state === 'offline' || state === 'failed';
  return (
    <span
      data-save-state={state}
      className={clsx(
        'inline-flex items-center gap-1 text-xs whitespace-nowrap [&_svg]:size-3.5',
        colour,
        className,
      )}
    >
      {icon}
      {!trouble && text}
      <span role="status">{trouble && text}</span>
    </span>
  );
}
