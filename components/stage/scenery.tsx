import { ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Item, Thing } from '@/lib/scene/layout/frame';
import { MOST_BUDGET_SLOTS, NAMED_CALLOUT_WIDTH } from '@/lib/scene/layout/row';
import { elide } from '@/lib/scene/layout/text';
import type { BudgetThing } from '@/lib/scene/picture/things';
import { Chips, StateKey } from './glyph';

/** Counters and budgets this tall put their value above their name. */
const DIAL_HEIGHT = 48;

function Budget({
  budget: { field, limit, users },
  dial,
}: {
  budget: BudgetThing;
  dial: boolean;
}): ReactNode {
  const counted = limit > MOST_BUDGET_SLOTS || users.length > limit;
  const slots = counted
    ? [users.length ? `${users.length} of ${limit}` : undefined]
    : Array.from({ length: limit }, (_, index) => users[index]);
  return (
    <div
      className="stage-gauge"
      data-dial={dial || undefined}
      data-budget={field}
      data-limit={limit}
      data-used={users.length}
    >
      <span className="stage-slots">
        {slots.map((user, index) => (
          <span key={user ?? index} data-taken={user !== undefined || undefined}>
            {user === undefined ? 'free' : counted ? user : elide(user, 7)}
          </span>
        ))}
      </span>
      <span className="stage-gauge-name">
        {field}: {limit}
      </span>
    </div>
  );
}

/** Whatever is drawn that is not a Kubernetes object. */
export function Scenery({
  item: { thing, w, h },
}: {
  item: Item<Exclude<Thing, { key: string }>>;
}): ReactNode {
  switch (thing.type) {
    case 'band':
      return (
        <div className="stage-band" data-owned={thing.owned || undefined} data-folded={thing.folded}>
          {thing.captions?.map((caption, side) => (
            <span key={side}>{caption}</span>
          ))}
        </div>
      );
    case 'shade':
      return <div className="stage-shade" data-side={thing.side} />;
    case 'mark':
      return (
        <div className="size-full rounded-full bg-ink" data-mark={thing.field} data-value={thing.value} />
      );
    case 'flag':
      return <div className="stage-flag">{thing.text}</div>;
    case 'elbow':
      return <div className="size-full rounded-bl-lg border-b-[1.5px] border-l-[1.5px] border-accent" />;
    case 'slot':
      return (
        <div className="stage-slot" data-slot={thing.text}>
          {w >= 70 && thing.text}
        </div>
      );
    case 'counter':
      return (
        <div
          className="stage-gauge"
          data-dial={h >= DIAL_HEIGHT || undefined}
          data-counter={thing.field}
          data-value={thing.value}
        >
          <span key={thing.value} className="stage-gauge-value">
            {thing.value}
          </span>
          <span className="stage-gauge-name">{thing.field}</span>
        </div>
      );
    case 'budget':
      return <Budget budget={thing} dial={h >= DIAL_HEIGHT} />;
    case 'legend':
      return (
        <div className="stage-legend">
          {thing.tally.map(([state, count]) => (
            <StateKey key={state} state={state} count={count} />
          ))}
        </div>
      );
    case 'note':
      return <div className="flex h-full items-center justify-center text-xs text-muted">{thing.text}</div>;
    case 'spotlight':
      return (
        <div className="stage-titled stage-spotlight" data-spotlight={thing.path}>
          <span className="stage-title font-mono text-[12px]">
            <ScanSearch aria-hidden />
            <span className="truncate">
              {w >= NAMED_CALLOUT_WIDTH && <span className="text-term-muted">{thing.name} › </span>}
              {thing.path}
            </span>
          </span>
          <Chips chips={thing.entries} />
        </div>
      );
  }
}
