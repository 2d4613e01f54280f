import type { ReactNode } from 'react';
import type { Link } from '@/lib/scene/layout/frame';
import { usePresence } from './use-presence';

function curveOf({ from: [x, y], to: [toX, toY] }: Link): string {
  const drop = toY - y;
  return `M${x} ${y}C${x} ${y + drop * 0.7} ${toX} ${y + drop * 0.1} ${toX} ${toY}`;
}

export function Links({ links }: { links: Link[] }): ReactNode {
  return (
    <svg aria-hidden className="stage-links">
      {usePresence(links, ({ id }) => id).map(({ id, entry: link, leaving }) => (
        <path key={id} d={curveOf(link)} data-link={leaving ? 'gone' : link.look} />
      ))}
    </svg>
  );
}
