/** At most `length` code units, ending in … if any were cut. A surrogate pair is never cut in half. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…` : text;
}
