import { CsvError, parse } from 'csv-parse/sync';
import { tidy } from './cells';
import { headerScore } from './columns';
import { RosterError } from './roster';

export interface Table {
  header: string[];
  /** The number of the header's row, counted from 1. */
  headerRow: number;
  rows: string[][];
}

const ROWS_ABOVE_HEADER = 30;
const HEADER_CHARACTERS = 32_000;
const DELIMITERS = [',', ';', '\t', '|'];

function best<Candidate extends { header: string[] }>(candidates: Candidate[]): Candidate | undefined {
  const scores = candidates.map(({ header }) => headerScore(header));
  const top = Math.max(0, ...scores);
  return top > 0 ? candidates[scores.indexOf(top)] : undefined;
}

/** The table in a sheet, below any titles. */
export function tableInSheet(sheet: string[][]): Table | undefined {
  const rows = sheet.map((row) => row.map(tidy));
  const found = best(rows.slice(0, ROWS_ABOVE_HEADER).map((header, index) => ({ header, index })));
  return found && { header: found.header, headerRow: found.index + 1, rows: rows.slice(found.index + 1) };
}

function records(text: string, delimiter: string, to?: number): string[][] {
  return parse(text, {
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    to,
  });
}

function firstRecord(text: string, delimiter: string): string[] {
  try {
    return (records(text, delimiter, 1)[0] ?? []).map(tidy);
  } catch (error) {
    // A title may hold a lone quotation mark; it is then simply not the header.
    if (error instanceof CsvError) return [];
    throw error;
  }
}

/** The table in delimited text. The header decides the delimiter, since names and titles hold commas too. */
export function tableInText(lines: string[]): Table | undefined {
  const found = best(
    lines.slice(0, ROWS_ABOVE_HEADER).flatMap((_, index) => {
      const text = lines
        .slice(index, index + 5)
        .join('\n')
        .slice(0, HEADER_CHARACTERS);
      return DELIMITERS.map((delimiter) => ({ header: firstRecord(text, delimiter), index, delimiter }));
    }),
  );
  if (!found) return undefined;
  // A single column has no delimiter, and its names may hold commas.
  const delimiter = found.header.length === 1 ? '\t' : found.delimiter;
  try {
    const rows = records(lines.slice(found.index).join('\n'), delimiter).slice(1);
    const broken = rows.findIndex((row) => row.some((cell) => cell.includes('\n') && cell.includes('"')));
    if (broken >= 0) throw unclosedQuote(found.index + broken + 2);
    return { header: found.header, headerRow: found.index + 1, rows: rows.map((row) => row.map(tidy)) };
  } catch (error) {
    if (error instanceof CsvError) throw unclosedQuote(found.index + Number(error.records) + 1);
    throw error;
  }
}

function unclosedQuote(row: number): RosterError {
  return new RosterError(`Row ${row} opens a quotation mark that is never closed. Close or remove it.`);
}
