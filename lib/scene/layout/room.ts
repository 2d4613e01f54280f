import type { Cell, Picture } from '../picture/things';
import type { Room } from './frame';
import { CHIP, chipWidth, lineWidth } from './text';

/** `rev 12` as a chip. */
const REVISION_WIDTH = 48;

export function roomOf(pictures: Picture[]): Room {
  const room: Room = new Map();
  const need = (key: string, amount: number): void =>
    void room.set(key, Math.max(amount, room.get(key) ?? 0));
  const measure = (pool: string, cells: Cell[]): void => {
    need(`${pool}/cells`, cells.length);
    for (const { occupant, claims = [] } of cells) {
      need(`${pool}/claims`, claims.length);
      if (occupant.type !== 'pod') continue;
      const chips = [...(occupant.revision ? [REVISION_WIDTH] : []), ...occupant.chips.map(chipWidth)];
      need(`${pool}/name`, occupant.name.length);
      need(`${pool}/chips`, chips.length);
      need(`${pool}/chipsWidth`, lineWidth(chips, CHIP.gap));
      need(`${pool}/widestChip`, Math.max(0, ...chips));
    }
  };
  for (const block of pictures.flat().flatMap(({ blocks }) => blocks)) {
    if (block.type === 'band') {
      measure(block.pool, block.cells);
      need(`${block.pool}/cells`, block.room);
      need(`${block.id}/held`, Math.max(block.cells.length, block.mark?.at ?? 0));
    } else if (block.type === 'nodes') {
      need(`${block.id}/nodes`, block.nodes.length);
      for (const { node, cells } of block.nodes) {
        measure(block.id, cells);
        need(`${block.id}/remarks`, Number(node.test !== undefined || node.state !== 'Ready'));
        need(`${block.id}/nodeName`, node.name.length);
        need(`${block.id}/nodeChips`, node.chips.length);
        need(`${block.id}/nodeChipsWidth`, lineWidth(node.chips.map(chipWidth), CHIP.gap));
        need(`${block.id}/widestNodeChip`, Math.max(0, ...node.chips.map(chipWidth)));
      }
    }
  }
  return room;
}
