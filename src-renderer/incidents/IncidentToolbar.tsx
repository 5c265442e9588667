import { AnchorButton, Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import { memo, type ReactNode } from 'react';
import { read } from '../../src-shared/contract/permissions.ts';
import type { ReportFormat } from '../../src-shared/reports/calls.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall } from '../data/calls.ts';
import { downloadReport } from '../downloads/download-report.ts';
import type { ListView } from '../grid/list-view.ts';
import { editorOf } from '../query/clause-editor.ts';
import { QueryBar } from '../query/QueryBar.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { PriorityChips } from './PriorityChips.tsx';
import { filterOf, type IncidentParams } from './view.ts';

/** Stepping to the next incident or page changes nothing in it. */
export const IncidentToolbar = memo(Toolbar, (before, after) =>
  (['q', 'sort', 'order'] as const).every((it) => before.view.params[it] === after.view.params[it]),
);

function Toolbar({ view }: { view: ListView<IncidentParams> }): ReactNode {
  const editor = editorOf('incidents', view);
  const body = filterOf(editor.textWith('priority', ''));
  const counts = useCall('countIncidentsByPriority', { body }, { keepPrevious: true }).data;
  return (
    <QueryBar
      subject="incidents"
      view={view}
      quick={['status', 'assignee', 'module', 'created']}
      ownFields={['priority']}
      actions={<Download params={view.params} />}
    >
      <PriorityChips editor={editor} counts={counts} />
    </QueryBar>
  );
}

function Download({ params }: { params: IncidentParams }): ReactNode {
  const { org_id } = useOrganisation();
  const noReports = useWhyNot(read('reports'));
  const download = (format: ReportFormat): void =>
    downloadReport(org_id, 'Incidents', {
      query: params.q,
      sort_by: params.sort,
      order_by: params.order,
      type: 'incidents',
      format,
    });
  useCommand('downloadPdf', () => download('pdf'), !noReports);
  useCommand('downloadExcel', () => download('xlsx'), !noReports);
  const formats = (
    <Menu>
      <MenuItem icon="document" text="PDF" onClick={() => download('pdf')} />
      <MenuItem icon="th" text="Excel" onClick={() => download('xlsx')} />
    </Menu>
  );
  return (
    <PopoverNext
      placement="bottom-end"
      arrow={false}
      content={formats}
      disabled={Boolean(noReports)}
    >
      <AnchorButton
        variant="outlined"
        size="small"
        icon="download"
        text="Download"
        disabled={Boolean(noReports)}
        title={noReports}
      />
    </PopoverNext>
  );
}
