import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { buttonClass } from '../ui/button';

interface BenchHeadingProps {
  back: { href: string; label: string };
  children: string;
}

/** The way back and the page's title, for the left of a toolbar. */
export function BenchHeading({ back: { href, label }, children }: BenchHeadingProps): ReactNode {
  return (
    <>
      <Link
        href={href}
        aria-label={label}
        title={label}
        className={buttonClass({ variant: 'ghost', size: 'sm' }, 'square')}
      >
        <ChevronLeft />
      </Link>
      <h1 title={children} className="truncate font-semibold tracking-tight text-nowrap @max-md:text-sm">
        {children}
      </h1>
    </>
  );
}
