import type { ReactNode } from 'react';
import { errorText } from '../api/client';
import { Button } from './button';
import { Notice } from './notice';
import { Loading } from './spinner';
import type { Loaded } from './use-loaded';

/** Stands in for something that is on its way, or that could not be had. */
export function NotLoaded({ loaded, what }: { loaded: Loaded<unknown>; what: string }): ReactNode {
  if (!loaded.error) return <Loading label={`Loading ${what}…`} className="h-full" />;
  return (
    <div className="grid h-full place-items-center p-4">
      <Notice
        tone="bad"
        title={`Could not load ${what}`}
        action={
          <Button size="sm" onClick={loaded.retry}>
            Try again
          </Button>
        }
      >
        {errorText(loaded.error)}
      </Notice>
    </div>
  );
}
