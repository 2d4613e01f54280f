const SITE = 'http://site.invalid';

/** `target` as a path on this site, or the home page if a browser would take it anywhere else. */
export function localPath(target: unknown): string {
  if (typeof target !== 'string' || !target.startsWith('/') || !URL.canParse(target, SITE)) return '/';
  const { origin, pathname, search, hash } = new URL(target, SITE);
  // Dot segments can leave two slashes in front, which a browser reads as another host.
  return origin === SITE && !pathname.startsWith('//') ? pathname + search + hash : '/';
}
