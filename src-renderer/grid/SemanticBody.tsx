import type { ReactNode } from 'react';
import type { GridBodyProps } from './column.ts';

/** The cursor's row takes the focus, so that it is read out, unless a control is in use. */
function reveal(row: HTMLElement | null): void {
  if (document.activeElement?.matches('body, tr')) row?.focus();
}

/** The same grid as a plain table. Blueprint's has no roles, so a screen reader cannot walk it. */
export function SemanticBody<Row>({
  label,
  columns,
  rows,
  idOf,
  cursor,
  sortOf,
  header,
  cell,
  rowClass,
}: GridBodyProps<Row>): ReactNode {
  return (
    <div className="grid-box semantic">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.key} scope="col" aria-sort={sortOf(column)}>
                {header(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr
              key={idOf(row)}
              className={`${rowClass(row)} ${index === cursor ? 'is-cursor' : ''}`}
              tabIndex={-1}
              aria-current={index === cursor}
              ref={index === cursor ? reveal : undefined}
            >
              {columns.map((column) => (
                <td key={column.key}>{cell(row, column)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
