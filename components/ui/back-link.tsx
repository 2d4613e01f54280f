import clsx from 'clsx';
import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

interface BackLinkProps {
  href: string;
  className?: string;
  children: ReactNode;
}

export function BackLink({ href, className, children }: BackLinkProps): ReactNode {
  return (
    <Link
      href={href}
      className={clsx(
        '-ml-1 inline-flex min-h-6 items-center gap-0.5 text-sm wrap-anywhere text-muted hover:text-ink',
        className,
      )}
    >
      <ChevronLeft aria-hidden className="size-4 shrink-0" />
      {children}
    </Link>
  );
}
