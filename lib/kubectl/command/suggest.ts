import { distance } from 'fastest-levenshtein';

const LONGEST_TYPO = 80;

function isSwap(a: string, b: string): boolean {
  return a.length === b.length && distance(a, b) === 2 && [...a].sort().join() === [...b].sort().join();
}

/** The candidate that a mistyped word most likely meant, if any is near enough. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  if (!word || word.length > LONGEST_TYPO) return undefined;
  const typed = word.toLowerCase();
  const stem = typed.replace(/^-+/, '');
  let best: string | undefined;
  let least = typed.length > 4 ? 3 : 2;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const edits = isSwap(typed, known) ? 0.5 : distance(typed, known);
    const isStart = typed.length > 2 && known.startsWith(typed);
    const isEnd = stem.length > 4 && known.endsWith(stem);
    const apart = Math.min(edits, isStart ? 1.5 : Infinity, isEnd ? 2.5 : Infinity);
    if (apart < least && candidate !== word) [best, least] = [candidate, apart];
  }
  return best;
}

/** A line to add to an error. */
export function suggestion(...meant: string[]): string {
  return meant.length ? `\nDid you mean ${meant.map((each) => `"${each}"`).join(' or ')}?` : '';
}

/** A line to add to an error, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const meant = closest(word, candidates);
  return meant ? suggestion(meant) : '';
}
