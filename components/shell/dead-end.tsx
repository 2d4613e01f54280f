import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';

interface DeadEndProps {
  /** What stands where the page should be, in a word. */
  instead: string;
  title: string;
  actions: ReactNode;
  children: ReactNode;
}

/** The whole page, when there is no page to show. It draws the gap as the stage draws a missing Pod. */
export function DeadEnd({ instead, title, actions, children }: DeadEndProps): ReactNode {
  return (
    <div className="dotted grid min-h-[calc(100dvh-var(--spacing-header))] place-items-center px-4 py-10">
      <div className="flex max-w-lg flex-col items-center text-center">
        <div aria-hidden className="mb-8 flex flex-col items-center">
          <div className="card flex items-center gap-1.5 px-3 py-2.5 text-xs font-medium">
            <RefreshCw className="size-3.5 text-accent" />
            <span className="mr-2 text-sm font-semibold">Page controller</span>
            <span className="rounded-md bg-sunken px-2 py-1 text-muted">sees 0</span>
            <span className="rounded-md bg-sunken px-2 py-1 text-muted">wants 1</span>
          </div>
          <span className="h-7 border-l-2 border-dotted border-accent/60" />
          <div className="grid h-24 w-48 place-items-center rounded-card border-2 border-dashed border-accent/60 bg-accent-soft font-mono text-4xl font-semibold text-accent">
            {instead}
          </div>
        </div>
        <h1 className="text-3xl font-semibold tracking-tight">{title}</h1>
        <p className="mt-3 text-pretty text-muted">{children}</p>
        <div className="mt-7 flex flex-wrap justify-center gap-2">{actions}</div>
      </div>
    </div>
  );
}
