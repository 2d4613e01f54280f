import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

export function BackLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Link
      href={href}
      className="-ml-1 inline-flex min-h-6 items-center gap-0.5 text-sm wrap-anywhere text-muted hover:text-ink"
    >
      <ChevronLeft aria-hidden className="size-4 shrink-0" /> {children}
    </Link>
  );
}
