import type { Row, RowThing } from '../picture/things';
import { INDENT } from './band';
import { stretched, type Frame } from './frame';
import { CHIP, chipWidth, lineWidth, monoWidth, sansWidth, wrap } from './text';

const LINE = 26;
const GAP = 6;
/** A budget larger than this is a count, without slots. */
export const MOST_BUDGET_SLOTS = 3;

interface Size {
  w: number;
  h: number;
  /** Takes a share of the line's spare width. */
  grows?: boolean;
}

/** A title followed by chips that wrap under it. */
function titledSize(title: number, chips: number[], width: number, pad: number): Size {
  const parts = [title, ...chips];
  const lines = wrap(parts, (part) => part, width - 2 * pad - 2, CHIP.gap).length;
  return { w: lineWidth(parts, CHIP.gap) + 2 * pad + 4, h: 10 + lines * (CHIP.height + CHIP.gap) };
}

function sizeOf(frame: Frame, thing: RowThing, row: Row, width: number): Size {
  const roomy = frame.density === 'card' && width >= 600;
  // Beside counters a budget is a fourth dial; beside revisions it keeps to their line.
  const dial = roomy && row.things.some(({ type }) => type === 'counter');
  const line = roomy ? stretched(frame, LINE + 2, 38) : LINE;
  switch (thing.type) {
    case 'head': {
      const name = thing.name.length + (thing.namespace ? thing.namespace.length + 1 : 0);
      const { w, h } = titledSize(
        28 + sansWidth(thing.kind, 12) + monoWidth(name, 14) + 6,
        thing.chips.map(chipWidth),
        width,
        10,
      );
      return { w, h: h + (roomy ? stretched(frame, 6, 18) : stretched(frame, 0, 8)), grows: !row.centred };
    }
    case 'spotlight': {
      const { h } = titledSize(
        22 + monoWidth(thing.name.length + thing.path.length + 3, 12),
        thing.entries.map(chipWidth),
        width,
        10,
      );
      return { w: width, h: h + stretched(frame, 6, 30) };
    }
    case 'counter':
      return {
        w: monoWidth(thing.field.length, dial ? 11 : 10.5) + (dial ? 22 : 32),
        h: dial ? stretched(frame, 52, 76) : LINE,
        grows: true,
      };
    case 'budget': {
      const label = monoWidth(thing.field.length + 2 + String(thing.limit).length, dial ? 11 : 10.5);
      const slots = Math.min(Math.max(thing.limit, 1), MOST_BUDGET_SLOTS) * 54;
      return dial
        ? { w: Math.max(label, 108) + 22, h: stretched(frame, 52, 76), grows: true }
        : { w: label + slots + 16, h: line, grows: true };
    }
    case 'tag': {
      const parts = [
        thing.revision ? 0 : 14,
        thing.title && sansWidth(thing.title, 11.5),
        thing.detail && monoWidth(thing.detail.length, 11),
        thing.badge && chipWidth(thing.badge),
      ];
      return {
        w:
          lineWidth(
            parts.flatMap((part) => part || []),
            5,
          ) + 20,
        h: line,
      };
    }
    case 'note':
      return { w: sansWidth(thing.text, 12) + 8, h: line };
  }
}

/** Places things side by side, wrapping, and returns their height. */
export function placeRow(frame: Frame, row: Row, x: number, y: number, fullWidth: number): number {
  const indent = row.under ? INDENT : 0;
  const width = fullWidth - indent;
  const sized = row.things.map((thing) => {
    const size = sizeOf(frame, thing, row, width);
    return { thing, ...size, w: Math.min(size.w, width) };
  });
  let top = y;
  for (const line of wrap(sized, ({ w }) => w, width, GAP)) {
    const spare =
      width -
      lineWidth(
        line.map(({ w }) => w),
        GAP,
      );
    const growing = line.filter(({ grows }) => grows).length;
    const h = Math.max(...line.map((part) => part.h));
    let left = x + indent + (row.centred ? spare / 2 : 0);
    for (const { thing, w, grows } of line) {
      const grown = grows ? w + spare / growing : w;
      frame.items.push({ thing, x: left, y: top, w: grown, h });
      left += grown + GAP;
    }
    top += h + GAP;
  }
  const head = row.under && frame.items.findLast(({ thing }) => thing.id === row.under);
  if (head) {
    const start = head.y + head.h;
    frame.items.push({
      thing: { type: 'elbow', id: `${row.id}/elbow` },
      x: x + 8,
      y: start,
      w: INDENT - 8,
      h: y + LINE / 2 - start,
    });
  }
  return Math.max(0, top - y - GAP);
}
