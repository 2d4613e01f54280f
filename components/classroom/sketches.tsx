// Small drawings of what a class is like.
import clsx from 'clsx';
import { Check, LifeBuoy, QrCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge';
import { StepPip } from './progress/cells';

const LEARNERS = [
  {
    nameWidth: 'w-16',
    watched: 6,
    badge: (
      <Badge tone="good">
        89% <Check />
      </Badge>
    ),
  },
  {
    nameWidth: 'w-12',
    watched: 2,
    badge: (
      <Badge tone="warn">
        <LifeBuoy /> Stuck?
      </Badge>
    ),
  },
  { nameWidth: 'w-20', watched: 4, badge: <Badge tone="accent">Step 5</Badge> },
];

export function CodeSketch(): ReactNode {
  return (
    <div className="card flex w-full max-w-80 items-center justify-between gap-3 p-5">
      <div>
        <span className="block h-2 w-24 rounded-full bg-line-strong" />
        <p className="my-2 font-mono text-2xl font-semibold whitespace-nowrap text-accent sm:text-3xl">
          K8S2-WRKS
        </p>
        <span className="block h-2 w-32 rounded-full bg-line" />
      </div>
      <QrCode strokeWidth={1.5} className="size-16 shrink-0 sm:size-20" />
    </div>
  );
}

export function GridSketch(): ReactNode {
  return (
    <div className="card w-full max-w-80 divide-y">
      {LEARNERS.map(({ nameWidth, watched, badge }) => (
        <div
          key={watched}
          className="grid h-9 grid-cols-[1fr_auto_4.5rem] items-center justify-items-start gap-4 px-3 sm:h-10"
        >
          <span className={clsx('h-2 rounded-full bg-line-strong', nameWidth)} />
          <span className="flex gap-0.5">
            {Array.from({ length: 6 }, (_, step) => (
              <StepPip key={step} watched={step < watched} />
            ))}
          </span>
          {badge}
        </div>
      ))}
    </div>
  );
}
