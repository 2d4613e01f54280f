import { SquareTerminal, Users, Wrench } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { IconTile } from '../ui/icon-tile';

const PLACES = [
  {
    href: '/challenges',
    Icon: Wrench,
    title: 'Mend a cluster',
    text: 'A rollout that is stuck, a Pod that keeps vanishing. Any honest fix passes.',
  },
  {
    href: '/sandbox',
    Icon: SquareTerminal,
    title: 'Try your own manifests',
    text: 'Break a Node, rewind time, and share what you found as a link.',
  },
  {
    href: '/classes',
    Icon: Users,
    title: 'Teach a class',
    text: 'Set lessons and quizzes, and see which misconception leads.',
  },
];

export function Further(): ReactNode {
  return (
    <ul className="grid gap-4 md:grid-cols-3">
      {PLACES.map(({ href, Icon, title, text }) => (
        <li key={href}>
          <Link
            href={href}
            prefetch={false}
            className="flex h-full gap-3.5 rounded-card border p-4 transition-colors hover:border-line-strong hover:bg-surface"
          >
            <IconTile>
              <Icon aria-hidden />
            </IconTile>
            <span>
              <span className="block font-semibold">{title}</span>
              <span className="mt-0.5 block text-sm text-muted">{text}</span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
