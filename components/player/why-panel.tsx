'use client';

import clsx from 'clsx';
import { EyeOff, Hourglass, Moon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecentEvent } from '@/lib/cluster/model/cluster';
import { explain } from '@/lib/cluster/model/explain';
import { isResting, whyAt, type Why } from '@/lib/scene/narrate';
import { RichText } from '../ui/rich-text';
import { Evidence } from './evidence';
import type { Player } from './use-player';

const MOST_STANDING = 4;

/** `said` is the end of a wait that the panel has given already. */
function Standing({ verdict, said }: { verdict: RecentEvent; said: string | undefined }): ReactNode {
  const { summary, until } = explain(verdict);
  const Icon = isResting(verdict) ? Moon : Hourglass;
  return (
    <li className="flex gap-1.5">
      <Icon aria-hidden className="mt-1 size-3 shrink-0" />
      <span>
        Now: <RichText text={until && until !== said ? `${summary}. Ends when: ${until}` : summary} />
      </span>
    </li>
  );
}

function Explanation({ why: { decision, standing } }: { why: Why }): ReactNode {
  if (!decision)
    return (
      <p className="text-muted">
        <span className="eyebrow mr-2 text-accent">Why</span>No controller has anything to look after yet, so
        nothing happens.
      </p>
    );
  const { summary, why, until } = explain(decision);
  const ranks = decision.reason.code === 'replicaset.too-many';
  return (
    <div className="flex flex-col gap-1" data-reason={decision.reason.code}>
      <p className="font-semibold">
        <span className="eyebrow mr-2 text-accent">Why</span>
        <RichText text={summary} />
      </p>
      {ranks && <Evidence reason={decision.reason} />}
      <p>
        <RichText text={why} />
      </p>
      {until && (
        <p className="flex gap-1.5 text-warn">
          <Hourglass aria-hidden className="mt-1 size-3 shrink-0" />
          <span>
            <RichText text={`Ends when: ${until}`} />
          </span>
        </p>
      )}
      {!ranks && <Evidence reason={decision.reason} />}
      {standing.length > 0 && (
        <ul className="text-muted">
          {standing.slice(0, MOST_STANDING).map((verdict) => (
            <Standing key={`${verdict.key}/${verdict.actor}`} verdict={verdict} said={until} />
          ))}
          {standing.length > MOST_STANDING && <li>and {standing.length - MOST_STANDING} more are waiting</li>}
        </ul>
      )}
    </div>
  );
}

/** Why the current decision was taken, and who waits for what. */
export function WhyPanel({
  player,
  concealed,
  className,
}: {
  player: Player;
  concealed?: boolean;
  className?: string;
}): ReactNode {
  return (
    <section
      aria-label="Why"
      tabIndex={0}
      className={clsx(
        '@container min-h-0 overflow-y-auto not-focus-visible:mask-b-from-[calc(100%-0.625rem)] px-3.5 py-2.5 text-[0.8125rem]/5 -outline-offset-2 [&_code]:py-0 [&_code]:leading-none',
        className,
      )}
    >
      {concealed ? (
        <p className="flex h-full items-center justify-center gap-2 text-muted">
          <EyeOff aria-hidden className="size-4 shrink-0" />
          The reasons are hidden until you answer or skip.
        </p>
      ) : (
        <Explanation why={whyAt(player)} />
      )}
    </section>
  );
}
