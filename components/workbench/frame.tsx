import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { Boundary } from './boundary';
import type { Panes } from './panes';
import './frame.css';

interface FrameProps extends ComponentProps<'div'> {
  panes: Panes;
  header?: ReactNode;
  notices?: ReactNode;
  /** Over the side column: a challenge's goal, a link's note. */
  aside?: ReactNode;
  side: ReactNode;
}

/** Fills its parent's height with the player and a side column, which on a phone is a dock under the player. */
export function Frame({
  panes,
  header,
  notices,
  aside,
  side,
  children,
  className,
  ...rest
}: FrameProps): ReactNode {
  return (
    <div data-pane={panes.shown} className={clsx('bench', className)} {...rest}>
      <div className="bench-grid">
        <div className="bench-header">{header}</div>
        <div className="bench-side">
          {aside && (
            <div tabIndex={0} role="group" aria-label="About this cluster" className="bench-aside">
              {aside}
            </div>
          )}
          {side}
        </div>
        <div className="bench-player">
          {notices}
          <div className="min-h-0 flex-1">
            <Boundary>{children}</Boundary>
          </div>
        </div>
      </div>
    </div>
  );
}
