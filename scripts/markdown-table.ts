/** The first row is the heading. The first column is set to the left and the others, numbers, to the right. */
export function markdownTable([headings = [], ...rows]: string[][]): string {
  const widths = headings.map((heading, column) =>
    Math.max(3, heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) =>
    `| ${widths.map((width, column) => (cells[column] ?? '')[column ? 'padStart' : 'padEnd'](width)).join(' | ')} |`;
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column ? ':' : '-'));
  return [headings, rule, ...rows].map(line).join('\n');
}
