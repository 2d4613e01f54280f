import type { ReactNode } from 'react';
import { LocalTime } from '../ui/local-time';

export function Ago({ at }: { at: number }): ReactNode {
  return <LocalTime value={new Date(at).toISOString()} format="relative" />;
}

export function Due({ at }: { at: number | null }): ReactNode {
  return at === null ? (
    'No due date'
  ) : (
    <>
      Due <LocalTime value={new Date(at).toISOString()} />
    </>
  );
}
