import type { Chip } from '../picture/things';

export const CHIP = { height: 18, gap: 4 };

export function monoWidth(characters: number, size: number): number {
  return Math.ceil(characters * size * 0.6);
}

/** A generous guess, since the sans-serif's letters differ in width. */
export function sansWidth(text: string, size: number): number {
  return Math.ceil(text.length * size * 0.6);
}

export function chipWidth({ text }: Chip): number {
  return monoWidth(text.length, 11) + 11;
}

export function lineWidth(widths: number[], gap: number): number {
  return widths.reduce((sum, width) => sum + width, 0) + gap * Math.max(0, widths.length - 1);
}

/** Breaks things into lines as wrapping text does. */
export function wrap<Part>(
  parts: Part[],
  widthOf: (part: Part) => number,
  width: number,
  gap: number,
): Part[][] {
  const lines: Part[][] = [];
  let used = Infinity;
  for (const part of parts) {
    used += gap + widthOf(part);
    if (used <= width) lines.at(-1)?.push(part);
    else {
      lines.push([part]);
      used = widthOf(part);
    }
  }
  return lines;
}

/** Cuts from the middle, since a Pod's name differs from its neighbours' at the end. */
export function elide(name: string, most: number): string {
  if (name.length <= most) return name;
  const tail = Math.max(1, Math.min(most - 1, name.length - name.lastIndexOf('-')));
  return `${name.slice(0, Math.max(0, most - tail - 1))}…${name.slice(-tail)}`;
}
