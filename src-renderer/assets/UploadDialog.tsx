import { Button, SegmentedControl } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { RowOutcome, type UploadedRow } from '../../src-shared/assets/asset.ts';
import { ASSET_KINDS, type AssetKind, uploadTooLarge } from '../../src-shared/assets/kinds.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { writeOnce } from '../data/calls.ts';
import { Hostile } from '../events/Hostile.tsx';
import { Mark } from '../forms/Mark.tsx';
import { ROW_OUTCOMES, TableUpload } from '../forms/TableUpload.tsx';
import { useOrganisation } from '../session/current.ts';

const ROWS_AT_ONCE = 200;
const EXAMPLE = 'Kind,Value,Name\ndomain,acme.example,\nphone,+44 20 7946 0123,Help desk';

export function UploadDialog({
  kind,
  onAdded,
  onClose,
}: {
  kind: AssetKind | undefined;
  onAdded: () => void;
  onClose: () => void;
}): ReactNode {
  const { org_id } = useOrganisation();
  return (
    <TableUpload
      title="Bulk upload"
      className="wide-dialog"
      label="File of assets"
      action="Upload"
      example={EXAMPLE}
      mostBytes={LIMITS.jsonRequestBytes}
      tooLarge={uploadTooLarge}
      upload={(body) => writeOnce(org_id, 'uploadAssets', { query: { kind }, body })}
      onUploaded={onAdded}
      results={({ rows }) => <Results rows={rows} />}
      onClose={onClose}
    >
      Choose a CSV or Excel file with the column Value. It may also have Kind, Name, VIP, Modules
      and Flag. A row with no kind is taken for{' '}
      {kind ? `the kind ${ASSET_KINDS[kind].name}` : 'a host'}.
    </TableUpload>
  );
}

function Results({ rows }: { rows: UploadedRow[] }): ReactNode {
  const [shown, show] = useState('all');
  const [most, setMost] = useState(ROWS_AT_ONCE);
  const having = (outcome: string): UploadedRow[] =>
    rows.filter((it) => outcome === 'all' || it.outcome === outcome);
  const option = (value: string, name: string): { value: string; label: string } => ({
    value,
    label: `${name} ${formatNumber(having(value).length)}`,
  });
  return (
    <>
      <SegmentedControl
        size="small"
        aria-label="Rows shown"
        value={shown}
        options={[
          option('all', 'All'),
          ...RowOutcome.options.map((it) => option(it, ROW_OUTCOMES[it].text)),
        ]}
        onValueChange={show}
      />
      <table className="plain-table asset-rows" aria-label="Results">
        <thead>
          <tr>
            {['Line', 'Value', 'Kind', 'Result', 'Why'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {having(shown)
            .slice(0, most)
            .map(({ line, value, kind, outcome, message }) => (
              <tr key={`${line} ${value}`}>
                <td className="whole figure">{line}</td>
                <td>
                  <Hostile text={value} />
                </td>
                <td className="whole">{kind && ASSET_KINDS[kind].name}</td>
                <td className="whole">
                  <Mark {...ROW_OUTCOMES[outcome]} />
                </td>
                <td>{message && displayEvidence(message)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {having(shown).length > most && (
        <Button variant="minimal" size="small" text="Show more" onClick={() => setMost(most * 3)} />
      )}
    </>
  );
}
