import type { Band, NoteThing, SpotlightThing } from '../picture/things';
import { gridOf, placeCells, type Grid } from './cells';
import { INDENT, isCrowded, roomFor, stretched, type Box, type Frame, type Link } from './frame';
import { placeRow } from './row';
import { monoWidth } from './text';

const FLAG_HEIGHT = 20;
const CAPTION_HEIGHT = 18;

function placeMark(frame: Frame, band: Band, grid: Grid, outline: Box, left: number, top: number): void {
  if (!band.mark) return;
  const { field, value, at, flag, shade } = band.mark;
  const cell = grid.boxOf(Math.max(0, at - 1));
  const x = left + (at ? cell.x + cell.w + grid.gap / 2 : -grid.gap / 2);
  const oneRow = grid.rows === 1;
  const line = oneRow ? outline : { y: top + cell.y - 2, h: grid.rowHeight + 4 };
  if (oneRow && shade) {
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

/** A line to each Pod; where there are too many for that, one to the band. */
function linkToOwner(frame: Frame, band: Band, grid: Grid, outline: Box, left: number, top: number): void {
  const head = frame.items.findLast(({ thing }) => thing.id === band.wiredTo);
  if (!head) return;
  const from: Link['from'] = [head.x + head.w / 2, head.y + head.h];
  if (grid.rows > 1 || isCrowded(frame.density)) {
    frame.links.push({ id: band.id, from, to: [from[0], outline.y], look: 'owner' });
    return;
  }
  band.cells.forEach(({ occupant }, index) => {
    if (occupant.type !== 'pod') return;
    const { x, w } = grid.boxOf(index);
    const look = occupant.state === 'Terminating' ? 'fading' : 'owner';
    frame.links.push({ id: `${head.thing.id}/${occupant.id}`, from, to: [left + x + w / 2, top], look });
  });
}

/** An empty band folds to a strip, and leaves the height to the Pods. A callout takes the strip's place. */
function placeVacancy(
  frame: Frame,
  { id, captions }: Band,
  vacancy: NoteThing | SpotlightThing,
  { x, y, w }: Omit<Box, 'h'>,
): number {
  if (vacancy.type === 'spotlight') return placeRow(frame, { type: 'row', id, things: [vacancy] }, x, y, w);
  const h = stretched(frame, 28, 44);
  frame.items.push({
    thing: { type: 'band', id, owned: false, folded: true, captions: [captions?.[0] ?? '', vacancy.text] },
    x,
    y,
    w,
    h,
  });
  return h;
}

/** Places a band with its Pods, and returns its height. */
export function placeBand(frame: Frame, band: Band, x: number, y: number, width: number): number {
  if (band.vacancy) return placeVacancy(frame, band, band.vacancy, { x, y, w: width });
  // Beside an owned band, the one without an owner leaves it the spare height.
  const sizing = band.owned || band.pool === band.id ? frame : { ...frame, stretch: 0 };
  const indent = band.indented ? INDENT : 0;
  const pad = frame.density === 'card' ? 14 : 8;
  const count = Math.max(band.cells.length, roomFor(frame, `${band.id}/held`));
  const grid = gridOf(
    sizing,
    band.pool,
    count,
    width - indent - 2 * pad,
    roomFor(frame, `${band.pool}/cells`),
  );
  frame.wrapped ||= grid.rows > 1;

  // A captioned band keeps room for a flag, so that nothing moves when one is raised.
  const flagged = band.owned && band.captions !== undefined;
  const forLines = isCrowded(frame.density) || frame.terse ? 10 : 18;
  const above = band.wiredTo ? stretched(frame, forLines, 52) : flagged ? FLAG_HEIGHT / 2 - 2 : 0;
  const padTop = (flagged ? 14 : 6) + stretched(sizing, 0, 16);
  const padBottom = (band.captions ? CAPTION_HEIGHT + 2 : 6) + stretched(sizing, 0, 14);
  const outline = { x: x + indent, y: y + above, w: width - indent, h: padTop + grid.height + padBottom };
  const [left, top] = [outline.x + (outline.w - grid.width) / 2, outline.y + padTop];

  frame.items.push({
    thing: { type: 'band', id: band.id, owned: band.owned, captions: band.captions },
    ...outline,
  });
  placeMark(frame, band, grid, outline, left, top);
  placeCells(frame, band.cells, grid, left, top);
  linkToOwner(frame, band, grid, outline, left, top);
  return above + outline.h;
}
