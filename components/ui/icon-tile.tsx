import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** An icon on a tinted square, at the head of a row or a card. */
export function IconTile({ className, ...rest }: ComponentProps<'span'>): ReactNode {
  return (
    <span
      className={clsx(
        'grid size-9 shrink-0 place-items-center rounded-control bg-accent-soft text-accent [&_svg]:size-4.5',
        className,
      )}
      {...rest}
    />
  );
}
