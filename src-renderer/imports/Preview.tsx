import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import type { ImportPreview, RefusedRecord } from '../../src-shared/imports/import.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { hostAndPort } from '../events/Hostile.tsx';
import { MagnitudeMark } from '../events/Marks.tsx';
import { exactTime } from '../shell/Time.tsx';

export function Preview({ preview }: { preview: ImportPreview }): ReactNode {
  const { format, records, refused, read, invalid, complete, damage } = preview;
  if (read === 0)
    return <p>This report holds no findings. Importing it records that, and adds no events.</p>;
  return (
    <>
      <p>
        Read as <strong>{format}</strong>: {complete ? '' : 'more than '}
        {count(read, 'record')}
        {invalid > 0 && (
          <span className="danger">, of which {formatNumber(invalid)} will be refused</span>
        )}
        . Nothing has been imported yet.
      </p>
      {damage && (
        <Callout className="form-error" intent="warning" compact role="alert">
          {damage} The records before that point can still be imported.
        </Callout>
      )}
      {records.length > 0 && (
        <div className="record-table" tabIndex={0}>
          <table aria-label="Preview">
            <thead>
              <tr>
                {['Magnitude', 'Title', 'Host', 'Module', 'Seen'].map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {records.map((record, index) => (
                <tr key={index}>
                  <td>
                    <MagnitudeMark {...record} />
                  </td>
                  <td className="clipped">{displayEvidence(record.title)}</td>
                  <td className="clipped mono">{hostAndPort(record)}</td>
                  <td className="clipped">{MODULE_NAMES[record.module]}</td>
                  <td className="clipped">
                    {record.seen_at ? exactTime(record.seen_at) : 'When imported'}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <RefusedTable records={refused} />
    </>
  );
}

export function RefusedTable({ records }: { records: RefusedRecord[] }): ReactNode {
  if (records.length === 0) return null;
  return (
    <div className="record-table" tabIndex={0}>
      <table aria-label="Refused records">
        <thead>
          <tr>
            <th className="narrow">Line</th>
            <th>Why it is refused</th>
          </tr>
        </thead>
        <tbody>
          {records.map(({ line, reason }, index) => (
            <tr key={index}>
              <td className="figure">{formatNumber(line)}</td>
              <td>{displayEvidence(reason)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
