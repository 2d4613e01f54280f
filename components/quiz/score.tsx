import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Score } from '@/lib/lessons/completion';

/** A score as a ring, for the one figure that a page is about. */
export function ScoreRing({ score, total, passed }: Score & { passed: boolean }): ReactNode {
  return (
    <div className="relative grid size-28 shrink-0 place-items-center">
      <svg aria-hidden viewBox="0 0 36 36" className="absolute inset-0 -rotate-90 fill-none stroke-[2.5]">
        <circle cx="18" cy="18" r="16" className="stroke-line" />
        {score > 0 && (
          <circle
            cx="18"
            cy="18"
            r="16"
            pathLength={total}
            strokeDasharray={`${score} ${total}`}
            strokeLinecap="round"
            className={passed ? 'stroke-good' : 'stroke-accent'}
          />
        )}
      </svg>
      <p className="text-center text-xs text-muted">
        <span className="block text-3xl leading-none font-semibold text-ink tabular-nums">{score}</span> of{' '}
        {total}
      </p>
    </div>
  );
}

/** The first score shows what was understood at once, and the best what was learned since. */
export function FirstAndBest({
  first,
  best,
  className,
}: {
  first: Score | null;
  best: Score | null;
  className?: string;
}): ReactNode {
  const figures = { 'First score': first, 'Best score': best };
  return (
    <dl className={clsx('grid grid-cols-2 gap-2', className)}>
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name} className="rounded-control bg-sunken px-3 py-2">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="text-sm leading-7 text-muted tabular-nums">
            {figure ? (
              <>
                <span className="text-xl font-semibold text-ink">{figure.score}</span> of {figure.total}
              </>
            ) : (
              'None yet'
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
