function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Whether every word searched for is in one of the texts, whatever its case and accents. */
export function matchesSearch(search: string, ...texts: string[]): boolean {
  if (!search.trim()) return true;
  const haystack = plain(texts.join(' '));
  return plain(search)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
