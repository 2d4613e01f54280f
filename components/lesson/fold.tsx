import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

export function Fold({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <details className="group border-t">
      <summary className="flex min-h-9 list-none items-center gap-1.5 text-sm font-medium text-muted hover:text-ink [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-4 group-open:rotate-90 motion-safe:transition-transform" />
        {title}
      </summary>
      <div className="flex flex-col gap-2.5 pb-3 text-sm leading-relaxed text-muted">{children}</div>
    </details>
  );
}
