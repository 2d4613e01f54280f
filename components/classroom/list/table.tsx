import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

export const HEAD_CELL = 'px-3 py-2 text-left text-xs font-medium text-muted';

interface TableProps extends ComponentProps<'div'> {
  label: string;
}

/** A table in a card. Its head stays in view of whatever scrolls: the card, or with `overflow-clip` the page. */
export function Table({ label, className, children, ...rest }: TableProps): ReactNode {
  return (
    <div
      role="region"
      aria-label={label}
      tabIndex={0}
      className={clsx('card relative isolate', className)}
      {...rest}
    >
      <table className="w-full border-separate border-spacing-0 text-sm [&_tbody_tr+tr>*]:border-t [&_thead]:sticky [&_thead]:top-0 [&_thead]:z-20 [&_thead]:bg-surface [&_thead]:shadow-[0_1px_var(--color-line)]">
        {children}
      </table>
    </div>
  );
}

export function EmptyRow({ columns, children }: { columns: number; children: string }): ReactNode {
  return (
    <tr>
      <td colSpan={columns} className="py-8 text-center text-muted">
        {children}
      </td>
    </tr>
  );
}
