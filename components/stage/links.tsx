import type { ReactNode } from 'react';
import type { Link } from '@/lib/scene/layout/frame';
import { usePresence } from './use-presence';

/** Every line is this curve from (0, 0) to (1, 1), stretched into place, so that it moves by transform alone. */
const CURVE = 'M0 0C0 .7 1 .1 1 1';

function stretchOf({ from: [x, y], to: [toX, toY] }: Link): string {
  // What is scaled by zero is not drawn.
  const across = Math.abs(toX - x) < 0.5 ? 0.5 : toX - x;
  return `translate(${x}px, ${y}px) scale(${across}, ${toY - y})`;
}

export function Links({ links }: { links: Link[] }): ReactNode {
  return (
    <svg aria-hidden className="stage-links">
      {usePresence(links, ({ id }) => id).map(({ id, entry: link, leaving }) => (
        <path
          key={id}
          d={CURVE}
          style={{ transform: stretchOf(link) }}
          data-link={leaving ? 'gone' : link.look}
        />
      ))}
    </svg>
  );
}
