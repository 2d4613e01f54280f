import { useLayoutEffect, useRef, type ReactNode } from 'react';

interface ScrollbackProps {
  /** It scrolls to its end whenever this changes. */
  progress: string;
  /** A click that selects no text. */
  onIdleClick?: () => void;
  children: ReactNode;
}

export function Scrollback({ progress, onIdleClick, children }: ScrollbackProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollTo({ top: box.current.scrollHeight, left: 0 });
  }, [progress]);
  return (
    <div
      ref={box}
      role="log"
      aria-label="Terminal output"
      tabIndex={0}
      onMouseUp={() => getSelection()?.isCollapsed && onIdleClick?.()}
      className="@container min-h-0 flex-1 overflow-auto px-3 py-2 -outline-offset-2"
    >
      {children}
    </div>
  );
}
