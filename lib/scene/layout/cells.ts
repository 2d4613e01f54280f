import type { Cell } from '../picture/things';
import { isCrowded, roomFor, stretched, type Box, type Frame } from './frame';
import { CHIP, monoWidth } from './text';

const CLAIM = { height: 24, gap: 4 };
const CLAIM_LINE = CLAIM.height + CLAIM.gap;
const CHIP_LINE = CHIP.height + CHIP.gap;

interface PodSize {
  least: number;
  most: number;
  gap: number;
  height: (width: number) => number;
}

/** How wide and tall a pool's Pods are drawn, given their longest name and their chips. */
export function podSize(frame: Frame, pool: string): PodSize {
  const name = roomFor(frame, `${pool}/name`);
  const chips = roomFor(frame, `${pool}/chipsWidth`);
  const widestChip = Math.min(roomFor(frame, `${pool}/widestChip`), 160);
  const chipLines = (width: number): number =>
    chips <= width ? 1 : Math.min(roomFor(frame, `${pool}/chips`), 3);
  switch (frame.density) {
    case 'card':
      return {
        least: Math.max(138, monoWidth(Math.min(name, 15), 12.5) + 60, widestChip + 22),
        most: 230,
        gap: 14,
        height: (width) => stretched(frame, 76, 164) + (chipLines(width - 22) - 1) * CHIP_LINE,
      };
    case 'short':
      return {
        least: Math.max(monoWidth(Math.min(name, 15), 12) + 20, Math.min(104 + chips, 250)),
        most: 280,
        gap: 8,
        height: () => stretched(frame, 42, 62),
      };
    case 'narrow':
      return {
        least: Math.max(74, monoWidth(Math.min(name, 13), 11) + 10, widestChip + 4),
        most: 136,
        gap: 8,
        height: (width) => stretched(frame, 39, 96) + chipLines(width - 4) * (CHIP.height + 2),
      };
    case 'slim':
      return { least: 92, most: 170, gap: 5, height: () => stretched(frame, 26, 40) };
    case 'dot':
      return { least: 24, most: 44, gap: 3, height: (width) => stretched(frame, 24, width) };
  }
}

export interface Grid {
  columns: number;
  rows: number;
  gap: number;
  width: number;
  height: number;
  /** Relative to the grid's corner; the Pod alone, without its claims. */
  boxOf: (index: number) => Box;
  rowHeight: number;
}

/** Equal cells for `count` Pods, as wide as they may be; `abreast` sizes them as if that many stood in a row. */
export function gridOf(frame: Frame, pool: string, count: number, width: number, abreast = count): Grid {
  const { least, most, gap, height } = podSize(frame, pool);
  const fitting = Math.max(1, Math.floor((width + gap) / (least + gap)));
  const wanted = Math.max(1, count, abreast);
  // Rows of even length look better, but a crowd needs all the width that there is.
  const columns = isCrowded(frame.density)
    ? Math.min(wanted, fitting)
    : Math.ceil(wanted / Math.ceil(wanted / fitting));
  const rows = Math.max(1, Math.ceil(count / columns));
  const w = Math.min(most, (width + gap) / columns - gap);
  const h = height(w);
  const rowHeight = h + (isCrowded(frame.density) ? 0 : roomFor(frame, `${pool}/claims`) * CLAIM_LINE);
  return {
    columns,
    rows,
    gap,
    rowHeight,
    width: columns * (w + gap) - gap,
    height: rows * (rowHeight + gap) - gap,
    boxOf: (index) => ({
      x: (index % columns) * (w + gap),
      y: Math.floor(index / columns) * (rowHeight + gap),
      w,
      h,
    }),
  };
}

export function placeCells(frame: Frame, cells: Cell[], grid: Grid, left: number, top: number): void {
  if (frame.measuring) return;
  cells.forEach(({ occupant, claims = [] }, index) => {
    const { x, y, w, h } = grid.boxOf(index);
    frame.items.push({ thing: occupant, x: left + x, y: top + y, w, h });
    if (grid.rowHeight === h) return;
    claims.forEach((thing, line) =>
      frame.items.push({
        thing,
        x: left + x,
        y: top + y + h + CLAIM.gap + line * CLAIM_LINE,
        w,
        h: CLAIM.height,
      }),
    );
  });
}
