export interface Paging {
  page: number;
  size: number;
  total: number;
}

/** One page of a list that may have shrunk since the page was chosen. */
export function pageOf<Row>(rows: Row[], wanted: number, size: number): { rows: Row[]; paging: Paging } {
  const page = Math.min(wanted, Math.max(0, Math.ceil(rows.length / size) - 1));
  return { rows: rows.slice(page * size, (page + 1) * size), paging: { page, size, total: rows.length } };
}
