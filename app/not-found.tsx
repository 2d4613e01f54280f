import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';
import { ButtonLink } from '@/components/ui/button';

export const metadata: Metadata = { title: 'Not found' };

export default function NotFound(): ReactNode {
  return (
    <DeadEnd
      instead="404"
      title="Page not found"
      actions={
        <ButtonLink href="/" variant="primary">
          Go to the lessons
        </ButtonLink>
      }
    >
      Check the address. If it is right, what was here has been deleted, or belongs to another account.
    </DeadEnd>
  );
}
