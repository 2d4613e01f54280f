'use client';

import type { ComponentProps, ReactNode } from 'react';
import ErrorPage from './error';
import './globals.css';

/** For when the root layout itself fails, as it does while the database is away. */
export default function GlobalError(props: ComponentProps<typeof ErrorPage>): ReactNode {
  return (
    <html lang="en">
      <body>
        <title>Something went wrong · Setpoint</title>
        <main>
          <ErrorPage {...props} />
        </main>
      </body>
    </html>
  );
}
