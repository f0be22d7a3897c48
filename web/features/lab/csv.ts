import Papa from 'papaparse';

/** What a spreadsheet would take for a formula, also after spaces and in the full-width forms. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;
/** Without it, Excel reads UTF-8 as the system's own code page. */
const BYTE_ORDER_MARK = '\uFEFF';

export type Cell = string | number | undefined;

/** Text is always quoted, so it stays one cell also where a spreadsheet splits at semicolons. */
export function csvFile(rows: Iterable<Cell[]>): Blob {
  const options = { quotes: (cell: Cell) => typeof cell === 'string', escapeFormulae: FORMULA_START };
  const lines = Array.from(rows, (row) => `${Papa.unparse([row], options)}\r\n`);
  return new Blob([BYTE_ORDER_MARK, lines.join('')], { type: 'text/csv' });
}
