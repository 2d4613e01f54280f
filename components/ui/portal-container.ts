/** In fullscreen only that element is drawn, so whatever floats must be put inside it. */
export function portalContainer(): Element | undefined {
  if (typeof document === 'undefined' || document.fullscreenElement === document.documentElement)
    return undefined;
  return document.fullscreenElement ?? undefined;
}
