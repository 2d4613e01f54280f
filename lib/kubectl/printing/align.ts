const LONGEST_PADDED = 400;

/**
 * Lays out rows as `kubectl get` does. `widths` is widened in place, so that a watch's later rows
 * line up with those printed before.
 */
export function alignRows(rows: readonly (readonly string[])[], widths: number[] = [], gap = 3): string {
  const cleaned = rows.map((row) => row.map((cell) => cell.replace(/\n[^]*/, '...')));
  for (const row of cleaned) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 2 * gap, Math.min(cell.length, LONGEST_PADDED) + gap);
    });
  }
  const padded = (cell: string, column: number, row: string[]): string =>
    column === row.length - 1 ? cell : `${cell} `.padEnd(widths[column] ?? 0);
  return cleaned.map((row) => `${row.map(padded).join('')}\n`).join('');
}

/** Lays out tab-separated lines as `kubectl describe` does: a column is as wide as its unbroken run of lines needs. */
export function alignTabs(lines: readonly string[]): string {
  const rows = lines.map((line) => line.split('\t'));
  let active = rows.map((cells, line) => ({ cells, line }));
  for (let column = 0; active.length; column++) {
    active = active.filter(({ cells }) => cells.length > column + 1);
    let start = 0;
    active.forEach(({ line }, index) => {
      if (active[index + 1]?.line === line + 1) return;
      const run = active.slice(start, index + 1);
      const widest = run.reduce((most, { cells }) => Math.max(most, cells[column]?.length ?? 0), 0);
      for (const { cells } of run)
        cells[column] = `${cells[column]}  `.padEnd(Math.min(widest, LONGEST_PADDED) + 2);
      start = index + 1;
    });
  }
  return rows.map((cells) => `${cells.join('')}\n`).join('');
}
