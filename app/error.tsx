'use client';

import type { ReactNode } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';
import { Button } from '@/components/ui/button';

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  return (
    <DeadEnd
      instead="Error"
      title="This page could not be shown"
      actions={
        <>
          <Button variant="primary" onClick={() => location.reload()}>
            Try again
          </Button>
          {/* A whole new load: a link would keep the layout, which may be what failed. */}
          <Button onClick={() => location.replace('/')}>Go to the lessons</Button>
        </>
      }
    >
      The server or its database may be away for a moment. Your saved work is safe.
      {error.digest && ` If it keeps happening, tell whoever runs this site, and quote ${error.digest}.`}
    </DeadEnd>
  );
}
