import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | null;

/** A cell that a spreadsheet could take for a formula gets an apostrophe in front. */
export function csvRows(rows: Cell[][]): string {
  return stringify(rows, { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\r\n;\t]/ });
}

/** A file's first rows. The byte-order mark makes Excel read accents rightly. */
export function toCsv(rows: Cell[][]): string {
  return `\ufeff${csvRows(rows)}`;
}
