import { ChevronLeft, ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Paging } from '@/lib/text/paging';
import { Badge } from '../ui/badge';
import { IconButton } from '../ui/button';
import { TextField } from '../ui/field';

export const HEAD_CELL = 'px-3 py-2 text-left text-xs font-medium text-muted';

/** A table that scrolls inside its card, and never widens the page. */
export function Table({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="region" aria-label={label} tabIndex={0} className="card relative overflow-x-auto">
      <table className="w-full border-separate border-spacing-0 text-sm [&_tbody_tr>*]:border-t">
        {children}
      </table>
    </div>
  );
}

export function SearchField({
  value,
  onChange,
}: {
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  return (
    <TextField
      type="search"
      label="Search by name or address"
      hideLabel
      placeholder="Search by name or address"
      maxLength={200}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      className="w-full sm:w-64"
    />
  );
}

export function LearnerLink({
  classId,
  learner,
}: {
  classId: string;
  learner: { id: string; name: string; email: string; left: boolean };
}): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Link
        href={`/classes/${classId}/learners/${learner.id}`}
        prefetch={false}
        title={learner.email}
        className="truncate py-0.5 font-medium hover:text-accent hover:underline"
      >
        {learner.name || learner.email}
      </Link>
      {learner.left && <Badge>Left</Badge>}
    </span>
  );
}

export function Pager({
  page,
  size,
  total,
  onChange,
}: Paging & { onChange: (page: number) => void }): ReactNode {
  if (total <= size) return null;
  const last = Math.min(total, (page + 1) * size);
  return (
    <div className="flex items-center justify-end gap-1 text-sm text-muted">
      <span role="status" className="mr-2 tabular-nums">
        {page * size + 1}–{last} of {total}
      </span>
      <IconButton
        label="Previous page"
        variant="secondary"
        disabled={page === 0}
        onClick={() => onChange(page - 1)}
      >
        <ChevronLeft />
      </IconButton>
      <IconButton
        label="Next page"
        variant="secondary"
        disabled={last === total}
        onClick={() => onChange(page + 1)}
      >
        <ChevronRight />
      </IconButton>
    </div>
  );
}
