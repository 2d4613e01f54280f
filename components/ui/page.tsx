import clsx from 'clsx';
import type { ReactNode } from 'react';
import { BackLink } from './back-link';

const WIDTHS = { form: 'max-w-md', narrow: 'max-w-3xl', normal: 'max-w-6xl', wide: 'max-w-[100rem]' };

interface PageProps {
  title: ReactNode;
  eyebrow?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
  width?: keyof typeof WIDTHS;
  children?: ReactNode;
}

/** The frame of a page that scrolls: its one `h1`, and a column for the rest. */
export function Page({
  title,
  eyebrow,
  lead,
  actions,
  back,
  width = 'normal',
  children,
}: PageProps): ReactNode {
  return (
    <div
      className={clsx('mx-auto flex w-full flex-col gap-8 px-4 pt-7 pb-16 sm:px-6 sm:pt-10', WIDTHS[width])}
    >
      <div className="flex flex-wrap items-end justify-between gap-4">
        <div className="max-w-2xl min-w-0">
          {back && (
            <BackLink href={back.href} className="mb-2">
              {back.label}
            </BackLink>
          )}
          {eyebrow && <p className="eyebrow mb-1.5">{eyebrow}</p>}
          <h1 className="text-2xl font-semibold tracking-tight wrap-anywhere sm:text-3xl">{title}</h1>
          {lead && <p className="mt-2 text-pretty text-muted">{lead}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface SectionProps {
  title: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  id?: string;
  children: ReactNode;
}

export function Section({ title, lead, actions, id, children }: SectionProps): ReactNode {
  return (
    <section id={id} className="flex min-w-0 scroll-mt-6 flex-col gap-4">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0">
          <h2 className="text-lg font-semibold tracking-tight">{title}</h2>
          {lead && <p className="mt-0.5 text-sm text-muted">{lead}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
