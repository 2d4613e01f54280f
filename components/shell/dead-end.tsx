import type { ReactNode } from 'react';

interface DeadEndProps {
  /** The gap between what was wanted and what was found, in a controller's terms. */
  chips: string[];
  title: string;
  actions: ReactNode;
  children: ReactNode;
}

/** The whole page, when there is no page to show. */
export function DeadEnd({ chips, title, actions, children }: DeadEndProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-lg flex-col items-center px-4 py-20 text-center sm:py-28">
      <div aria-hidden className="card mb-7 flex gap-1.5 p-2.5 font-mono text-sm">
        {chips.map((chip) => (
          <span
            key={chip}
            className="rounded-control bg-sunken px-2.5 py-1 text-muted last:bg-accent last:text-on-accent"
          >
            {chip}
          </span>
        ))}
      </div>
      <h1 className="text-3xl font-semibold tracking-tight">{title}</h1>
      <p className="mt-3 text-pretty text-muted">{children}</p>
      <div className="mt-7 flex flex-wrap justify-center gap-2">{actions}</div>
    </div>
  );
}
