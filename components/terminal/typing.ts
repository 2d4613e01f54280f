const QUOTED_OR_HERE_DOCUMENT = /'[^']*'|"[^"]*"|(?<!<)<<-?\s*["'\\]?([^\s"'<>|&;]+)/g;

/** The word that ends a here-document which this line opens. A `<<` inside quotes opens none. */
function endMarkOf(line: string): string | undefined {
  return [...line.matchAll(QUOTED_OR_HERE_DOCUMENT)].find(([, mark]) => mark)?.[1];
}

/** Whether Enter should add a line: after a trailing backslash or pipe, or inside a here-document. */
export function isUnfinished(text: string): boolean {
  let awaited: string | undefined;
  for (const line of text.split('\n')) {
    if (awaited === undefined) awaited = endMarkOf(line);
    else if (line.trim() === awaited) awaited = undefined;
  }
  return awaited !== undefined || /(\\|\||&&)$/.test(text.trimEnd());
}

/** Pasted YAML or JSON, which belongs in the editor and not at the prompt. */
export function looksLikeManifest(text: string): boolean {
  const firstLine = text.split('\n').find((line) => !/^\s*(#|---|$)/.test(line)) ?? '';
  return /^\s*([{]|\w+:(\s|$))/.test(firstLine) && /\bkind"?:/.test(text);
}

export function commonPrefix([first = '', ...others]: readonly string[]): string {
  let length = 0;
  while (length < first.length && others.every((other) => other[length] === first[length])) length++;
  return first.slice(0, length);
}
