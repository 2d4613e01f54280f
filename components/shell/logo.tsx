import type { ReactNode } from 'react';

/** A controller's step response: it overshoots, and settles on the line that it was set to. */
export function LogoMark({ className }: { className?: string }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 32 32" fill="none" strokeLinecap="round" className={className}>
      <rect width="32" height="32" rx="9" className="fill-accent" />
      <path d="M5 14.5h22" strokeWidth="1.2" strokeDasharray="0.1 2.7" className="stroke-on-accent/70" />
      <path
        d="M5.5 24.5c4.5 0 3.5-16.5 7.5-16.5 3 0 2.8 9.5 5.8 9.5 2.2 0 2.4-3 5.2-3"
        strokeWidth="2.4"
        className="stroke-on-accent"
      />
      <circle cx="25" cy="14.5" r="2.3" className="fill-on-accent" />
    </svg>
  );
}
