import type { ReactNode } from 'react';
import type { Link } from '@/lib/scene/layout/frame';
import { usePresence } from './use-presence';

/** One unit curve, stretched between the ends, so that a line follows its Pod by transform alone. */
const CURVE = 'M0 0C0 .75 1 .1 1 1';

export function Links({ links }: { links: Link[] }): ReactNode {
  return (
    <svg aria-hidden className="stage-links">
      {usePresence(links, ({ id }) => id).map(({ id, entry: { from, to, look }, leaving }) => (
        <path
          key={id}
          d={CURVE}
          data-link={leaving ? 'gone' : look}
          style={{
            transform: `translate(${from[0]}px, ${from[1]}px) scale(${Math.round(to[0] - from[0]) || 0.1}, ${to[1] - from[1]})`,
          }}
        />
      ))}
    </svg>
  );
}
