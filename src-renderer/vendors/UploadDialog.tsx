import './vendors.css';
import type { ReactNode } from 'react';
import { VALIDATION_FILE_BYTES, validationFileTooLarge } from '../../src-shared/bulk/bulk.ts';
import { count } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import type { UploadedVendor } from '../../src-shared/vendors/calls.ts';
import { MOST_UPLOADED_VENDORS } from '../../src-shared/vendors/vendor.ts';
import { apiFor } from '../data/calls.ts';
import { TableUpload, UploadedLine } from '../forms/TableUpload.tsx';
import { useOrganisation } from '../session/current.ts';

export function UploadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { org_id } = useOrganisation();
  return (
    <TableUpload
      title="Add vendors from a file"
      label="File of vendors"
      mostBytes={VALIDATION_FILE_BYTES}
      tooLarge={validationFileTooLarge}
      upload={(body) => apiFor(org_id)('uploadVendors', { body })}
      results={({ rows }) => <Results rows={rows} />}
      onClose={onClose}
    >
      A CSV or Excel file of up to {MOST_UPLOADED_VENDORS} rows, with the columns Name and Domain.
      It may also have Assessment (One-time or Continuous), Subsidiary (Yes or No) and Emails.
    </TableUpload>
  );
}

const Results = ({ rows }: { rows: UploadedVendor[] }): ReactNode => (
  <div className="upload-results" tabIndex={0} role="region" aria-label="Results">
    <strong>
      Added {rows.filter((it) => it.outcome === 'uploaded').length} of {count(rows.length, 'row')}
    </strong>
    <table className="plain-table">
      <tbody>
        {rows.map(({ line, name, outcome, message }, at) => (
          <UploadedLine key={at} line={line} subject={displayEvidence(name)} outcome={outcome}>
            {displayEvidence(message ?? '')}
          </UploadedLine>
        ))}
      </tbody>
    </table>
  </div>
);
