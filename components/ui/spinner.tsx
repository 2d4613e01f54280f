import clsx from 'clsx';
import type { ReactNode } from 'react';

export function Spinner({ className }: { className?: string }): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx(
        'inline-block size-3.5 shrink-0 rounded-full border-2 border-current border-r-transparent motion-safe:animate-spin',
        className,
      )}
    />
  );
}

/** Stands in for a part of the page that is on its way. */
export function Loading({
  label = 'Loading…',
  className,
}: {
  label?: string;
  className?: string;
}): ReactNode {
  return (
    <div
      role="status"
      className={clsx('flex items-center justify-center gap-2.5 p-8 text-sm text-muted', className)}
    >
      <Spinner />
      {label}
    </div>
  );
}
