import type { ReactNode } from 'react';
import { Badge } from '../ui/badge';

/** The heading of a class or of one of its learners, which says so when they are the demo's. */
export function ClassTitle({ name, simulated }: { name: string; simulated: boolean }): ReactNode {
  return (
    <>
      {name}{' '}
      {simulated && (
        <Badge tone="warn" className="align-middle tracking-normal">
          Simulated
        </Badge>
      )}
    </>
  );
}
