/** For where nothing can mark code: a terminal, a toast, a screen reader. */
export function unmarked(text: string): string {
  return text.replaceAll('`', '');
}
