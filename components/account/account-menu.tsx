import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Viewer } from '@/server/auth/viewer';

export function AccountMenu({ viewer }: { viewer: Viewer | null }): ReactNode {
  return viewer && !viewer.isGuest ? (
    <Link href="/account">{viewer.name}</Link>
  ) : (
    <Link href="/sign-in">Sign in</Link>
  );
}
