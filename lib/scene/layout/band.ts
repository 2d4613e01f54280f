import type { Band } from '../picture/things';
import { gridOf, placeCells, type Grid } from './cells';
import { isCrowded, roomFor, stretched, type Box, type Frame } from './frame';
import { monoWidth } from './text';

export const INDENT = 18;
const FLAG_HEIGHT = 20;
const CAPTION_HEIGHT = 18;

function placeMark(frame: Frame, band: Band, grid: Grid, outline: Box, left: number, top: number): void {
  if (!band.mark) return;
  const { field, value, at, flag, shade } = band.mark;
  const cell = grid.boxOf(Math.max(0, at - 1));
  const x = left + (at ? cell.x + cell.w + grid.gap / 2 : -grid.gap / 2);
  const oneRow = grid.rows === 1;
  const line = oneRow ? outline : { y: top + cell.y - 2, h: grid.rowHeight + 4 };
  if (oneRow && shade && (at > 0 || shade === 'after')) {
    const span = shade === 'before' ? { w: x - outline.x } : { x, w: outline.x + outline.w - x };
    frame.items.push({ thing: { type: 'shade', id: `${band.id}/shade`, side: shade }, ...outline, ...span });
  }
  frame.items.push({
    thing: { type: 'mark', id: `${band.id}/mark`, field, value },
    x: x - 1,
    y: line.y,
    w: 2,
    h: line.h,
  });
  if (!flag) return;
  const text = `${field}: ${value}`;
  const w = monoWidth(text.length, 11) + 16;
  const flagX = Math.max(outline.x, Math.min(oneRow ? x - w / 2 : Infinity, outline.x + outline.w - w));
  frame.items.push({
    thing: { type: 'flag', id: `${band.id}/flag`, text },
    x: flagX,
    y: outline.y - FLAG_HEIGHT / 2,
    w,
    h: FLAG_HEIGHT,
  });
}

function linkToOwner(frame: Frame, band: Band, grid: Grid, left: number, top: number): void {
  const head = frame.items.findLast(({ thing }) => thing.id === band.wiredTo);
  if (!head || isCrowded(frame.density)) return;
  band.cells.forEach(({ occupant }, index) => {
    if (occupant.type !== 'pod') return;
    const { x, y, w } = grid.boxOf(index);
    frame.links.push({
      id: `${head.thing.id}/${occupant.id}`,
      from: [head.x + head.w / 2, head.y + head.h],
      to: [left + x + w / 2, top + y],
      look: occupant.state === 'Terminating' ? 'fading' : 'owner',
    });
  });
}

/** Places a band with its Pods, and returns its height. */
export function placeBand(frame: Frame, band: Band, x: number, y: number, width: number): number {
  const indent = band.indented ? INDENT : 0;
  const pad = frame.density === 'card' ? 14 : 8;
  const own = band.owned ? band.pool : band.id;
  const count = Math.max(band.cells.length, roomFor(frame, `${own}/cells`));
  const grid = gridOf(
    frame,
    band.pool,
    count,
    width - indent - 2 * pad,
    roomFor(frame, `${band.pool}/cells`),
  );
  frame.wrapped ||= grid.rows > 1;

  const flagged = band.mark?.flag === true || (band.owned && band.captions !== undefined);
  const above =
    band.wiredTo && !isCrowded(frame.density) ? stretched(frame, 16, 44) : flagged ? FLAG_HEIGHT / 2 - 2 : 0;
  const padTop = (flagged ? 16 : 8) + stretched(frame, 0, 14);
  const padBottom = (band.captions ? CAPTION_HEIGHT + 5 : 8) + stretched(frame, 0, 12);
  const outline = { x: x + indent, y: y + above, w: width - indent, h: padTop + grid.height + padBottom };
  const [left, top] = [outline.x + (outline.w - grid.width) / 2, outline.y + padTop];

  frame.items.push({
    thing: { type: 'band', id: band.id, owned: band.owned, captions: band.captions },
    ...outline,
  });
  placeMark(frame, band, grid, outline, left, top);
  placeCells(frame, band.cells, grid, left, top);
  linkToOwner(frame, band, grid, left, top);
  return above + outline.h;
}
