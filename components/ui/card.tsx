import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** A padded surface. For other padding or another element, use the `card` class. */
export function Card({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx('card p-4 sm:p-5', className)} {...rest} />;
}
