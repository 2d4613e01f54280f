import Link from 'next/link';
import type { ReactNode } from 'react';
import { LogoMark } from './logo';
import { PhoneNav, SiteNav } from './site-nav';
import { ThemeToggle } from './theme-toggle';

export function SiteHeader({ account }: { account: ReactNode }): ReactNode {
  return (
    <header className="flex h-header shrink-0 items-center gap-6 border-b bg-surface pr-2 pl-4 md:pr-4 print:hidden">
      <a
        href="#content"
        className="fixed top-2 left-2 z-70 -translate-y-16 rounded-control bg-accent px-3 py-2 text-sm font-medium text-on-accent focus:translate-y-0"
      >
        Skip to content
      </a>
      <Link
        href="/"
        prefetch={false}
        className="flex items-center gap-2 rounded-control text-[1.0625rem] font-semibold tracking-tight"
      >
        <LogoMark className="size-7" />
        Setpoint
      </Link>
      <SiteNav />
      <div className="ml-auto flex min-w-0 items-center gap-1">
        <ThemeToggle />
        {account}
        <PhoneNav />
      </div>
    </header>
  );
}
