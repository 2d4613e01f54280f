'use client';

import { useLinkStatus } from 'next/link';
import type { ReactNode } from 'react';

/** Goes inside a link, and draws a bar across the top of the window until the link's page arrives. */
export function LinkWait(): ReactNode {
  return useLinkStatus().pending && <WaitBar />;
}

/** It fades in late, so that a quick answer shows nothing. */
export function WaitBar(): ReactNode {
  return (
    <span
      aria-hidden
      data-waiting
      className="pointer-events-none fixed inset-x-0 top-0 z-70 h-0.75 transition-opacity delay-150 starting:opacity-0"
    >
      <span className="block h-full bg-accent motion-safe:animate-pulse" />
    </span>
  );
}
