/** Text that a Postgres column takes: NUL and lone surrogates become the replacement character. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
}
