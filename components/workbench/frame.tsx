import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { Boundary } from './boundary';

interface FrameProps extends ComponentProps<'div'> {
  header?: ReactNode;
  notices?: ReactNode;
  /** Over the side column: a challenge's goal, a link's note. */
  aside?: ReactNode;
  side: ReactNode;
}

/** Where there is room, a side column and the player fill the parent's height. Elsewhere they stack and scroll. */
export function Frame({ header, notices, aside, side, children, className, ...rest }: FrameProps): ReactNode {
  return (
    <div className={clsx('@container relative h-full overflow-y-auto', className)} {...rest}>
      <div className="grid grid-cols-1 gap-2.5 p-2.5 @4xl:h-full @4xl:min-h-[32rem] @4xl:grid-cols-[clamp(21rem,35%,42rem)_minmax(0,1fr)] @4xl:grid-rows-[auto_minmax(0,1fr)] @4xl:gap-x-3 @4xl:px-4 @4xl:pb-4">
        <div className="col-span-full flex flex-wrap items-center gap-2">{header}</div>
        <div className="contents min-h-0 flex-col gap-2.5 @4xl:flex">
          {aside && (
            <div
              tabIndex={0}
              role="group"
              aria-label="About this cluster"
              className="card relative min-h-0 shrink overflow-y-auto p-4 @4xl:max-h-[58%]"
            >
              {aside}
            </div>
          )}
          <div className="order-1 flex min-h-0 flex-1 flex-col gap-2.5 @max-4xl:h-64 @max-4xl:has-[.cm-editor]:h-[34rem] @4xl:min-h-48">
            {side}
          </div>
        </div>
        <div className="flex min-h-0 flex-col gap-2.5">
          {notices}
          <div className="min-h-0 @max-4xl:h-[max(26rem,100dvh-21rem)] @4xl:flex-1">
            <Boundary>{children}</Boundary>
          </div>
        </div>
      </div>
    </div>
  );
}
