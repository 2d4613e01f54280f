'use client';

import { type ComponentProps, type ReactNode, useEffect } from 'react';
import { parseTheme, THEME_COOKIE } from '@/components/shell/theme';
import ErrorPage from './error';
import './globals.css';

/** For when the root layout itself fails, as it does while the database is away. */
export default function GlobalError(props: ComponentProps<typeof ErrorPage>): ReactNode {
  // The layout, which would have put the chosen theme in the HTML, is what failed.
  useEffect(() => {
    const theme = parseTheme(new RegExp(`${THEME_COOKIE}=(\\w+)`).exec(document.cookie)?.[1]);
    if (theme) document.documentElement.dataset.theme = theme;
  }, []);
  return (
    <html lang="en">
      <body>
        <title>Something went wrong · Setpoint</title>
        <main className="grid min-h-dvh">
          <ErrorPage {...props} />
        </main>
      </body>
    </html>
  );
}
