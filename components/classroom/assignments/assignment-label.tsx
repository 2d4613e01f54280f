import type { ReactNode } from 'react';
import { plural } from '@/lib/text/plural';
import type { AssignmentView } from '@/server/classrooms/assignments/marking';
import { IconTile } from '../../ui/icon-tile';
import { Due } from '../when';
import { KINDS } from './kinds';

interface AssignmentLabelProps extends Pick<AssignmentView, 'kind' | 'title' | 'dueAt'> {
  points?: number;
  /** Said after the date and the points. */
  facts?: (string | false | null | undefined)[];
}

/** How every list names an assignment. */
export function AssignmentLabel({ kind, title, dueAt, points, facts = [] }: AssignmentLabelProps): ReactNode {
  const { Icon, name } = KINDS[kind];
  return (
    <div className="flex min-w-0 flex-1 basis-72 items-start gap-3">
      <IconTile role="img" aria-label={name} className="mt-0.5">
        <Icon aria-hidden />
      </IconTile>
      <div className="min-w-0 wrap-anywhere">
        <p className="text-[0.9375rem] leading-snug font-medium">{title}</p>
        <p className="flex flex-wrap gap-x-3 text-[0.8125rem] text-muted">
          <span>
            <Due at={dueAt} />
          </span>
          {[points !== undefined && plural(points, 'point'), ...facts].map(
            (fact, index) => fact && <span key={index}>{fact}</span>,
          )}
        </p>
      </div>
    </div>
  );
}
