import { useLayoutEffect, useState, type RefObject } from 'react';
import type { Size } from '@/lib/scene/layout/layout';

/**
 * An element's size within a margin, known before it is painted at first and whenever `arrangement` changes.
 * A hidden element keeps its last size.
 */
export function useSize(
  element: RefObject<HTMLElement | null>,
  margin: number,
  arrangement: unknown,
): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const measure = (): void => {
      const [width, height] = [target.offsetWidth - 2 * margin, target.offsetHeight - 2 * margin];
      if (width > 0 && height > 0)
        setSize((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, [element, margin, arrangement]);
  return size;
}
