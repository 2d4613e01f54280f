import type { ReactNode } from 'react';
import { Notice } from '../ui/notice';

export function LiveDot(): ReactNode {
  return (
    <span aria-hidden className="inline-block size-2 shrink-0 rounded-full bg-good ring-3 ring-good-soft" />
  );
}

export function StaleNotice({ error }: { error: string | null }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="warn" title="This view has stopped updating">
      {error} It catches up by itself as soon as it can.
    </Notice>
  );
}
