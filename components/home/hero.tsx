import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '../ui/button';
import type { WayIn } from './way-in';

export function Hero({ wayIn, children }: { wayIn: WayIn; children: ReactNode }): ReactNode {
  return (
    <div className="grid items-center gap-x-12 gap-y-8 lg:grid-cols-[minmax(0,5fr)_minmax(0,8fr)]">
      <div>
        <h1 className="text-4xl leading-[1.05] font-semibold tracking-[-0.03em] sm:text-5xl">
          See how Kubernetes controllers{' '}
          <span className="text-accent underline decoration-accent/40 decoration-dotted decoration-4 underline-offset-8">
            think
          </span>
        </h1>
        <p className="mt-6 max-w-xl text-lg text-pretty text-muted">
          Watch a simulated cluster make one decision at a time, and read the reason for each. Predict what
          comes next, or take over with your own <code className="text-[0.9em] text-ink">kubectl</code>.
        </p>
        <div className="mt-7 flex flex-wrap gap-2 max-sm:*:grow">
          <ButtonLink href={wayIn.href} variant="primary" size="lg" aria-describedby="way-in">
            {wayIn.label}
            <ArrowRight />
          </ButtonLink>
          <ButtonLink href="/sandbox" prefetch={false} size="lg">
            Open the sandbox
          </ButtonLink>
        </div>
        <p id="way-in" className="mt-3 text-sm text-muted">
          {wayIn.note}
        </p>
      </div>
      {children}
    </div>
  );
}
