/** No 0, O, 1, I or L, which look alike from the back of a hall, and no vowels, which spell words. */
const ALPHABET = 'BCDFGHJKMNPQRSTVWXZ23456789';
const LENGTH = 8;

export function newJoinCode(randomBelow: (limit: number) => number): string {
  return Array.from({ length: LENGTH }, () => ALPHABET[randomBelow(ALPHABET.length)]).join('');
}

/** A code as it was typed, in either case and with spaces or dashes, or as a pasted link. */
export function readJoinCode(typed: string): string {
  return typed
    .replace(/^.*\/join\/|[?#].*$/g, '')
    .toUpperCase()
    .replace(/%[0-9A-F]{2}|[^A-Z0-9]/g, '');
}

export function spacedCode(code: string): string {
  return code.length === LENGTH ? `${code.slice(0, LENGTH / 2)}-${code.slice(LENGTH / 2)}` : code;
}
