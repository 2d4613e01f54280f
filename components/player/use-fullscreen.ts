import { useEffect, useState, type RefObject } from 'react';

/** Whether the element fills the screen, and a way to switch. Where a browser refuses, it fills the window. */
export function useFullscreen(element: RefObject<HTMLElement | null>): [boolean, () => void] {
  const [full, setFull] = useState(false);
  useEffect(() => {
    if (!full) return undefined;
    const onChange = (): void => setFull(document.fullscreenElement !== null);
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && !event.defaultPrevented && !document.fullscreenElement) setFull(false);
    };
    document.addEventListener('fullscreenchange', onChange);
    window.addEventListener('keydown', onKeyDown);
    return () => {
      document.removeEventListener('fullscreenchange', onChange);
      window.removeEventListener('keydown', onKeyDown);
    };
  }, [full]);

  function toggle(): void {
    setFull(!full);
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (!full && document.fullscreenEnabled) element.current?.requestFullscreen().catch(() => undefined);
  }
  return [full, toggle];
}
