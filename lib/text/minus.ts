/** A number with a true minus sign in place of a hyphen. */
export function withMinus(value: number | string): string {
  return String(value).replace('-', '−');
}
