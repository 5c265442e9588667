import { AnchorButton, Button, ButtonGroup, Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { readableModules } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { PRIORITIES } from '../../src-shared/incidents/lifecycle.ts';
import type { ReportFormat } from '../../src-shared/reports/calls.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall } from '../data/calls.ts';
import { downloadReport } from '../downloads/download-report.ts';
import { PriorityMark } from '../events/Marks.tsx';
import { type Choice, choicesOrAll, Picker } from '../forms/Picker.tsx';
import type { ListView } from '../grid/list-view.ts';
import { SearchBox } from '../grid/SearchBox.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { filterOf, type IncidentParams } from './view.ts';

const STATUSES: Choice<IncidentParams['status']>[] = [
  { value: 'active', label: 'Not closed' },
  { value: 'open', label: 'Open' },
  { value: 'in-progress', label: 'In progress' },
  { value: 'closed', label: 'Closed' },
  { value: 'all', label: 'All' },
];

const ASSIGN = choicesOrAll(['me', 'unassigned'], {
  me: 'Assigned to me',
  unassigned: 'Unassigned',
});

const CREATED: Choice<IncidentParams['days']>[] = [
  { value: undefined, label: 'All time' },
  { value: 0, label: 'Today' },
  ...([7, 30, 90] as const).map((value) => ({ value, label: `Last ${value} days` })),
];

export function IncidentToolbar({ view }: { view: ListView<IncidentParams> }): ReactNode {
  const { params } = view;
  const { org_id, rights } = useOrganisation();
  const noReports = useWhyNot(read('reports'));
  const filter = filterOf(params);
  // Each count says what choosing that priority would show.
  const counts = useCall(
    'countIncidentsByPriority',
    { body: { ...filter, priority: undefined } },
    { keepPrevious: true },
  ).data;

  const download = (format: ReportFormat): void =>
    downloadReport(org_id, 'Incidents', {
      ...filter,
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
    <div className="toolbar">
      <SearchBox view={view} placeholder="Search titles, hosts, CVEs and ids" />
      <ButtonGroup role="group" variant="outlined" size="small" aria-label="Priority counts">
        {PRIORITIES.map((priority) => {
          const isChosen = priority === params.priority;
          return (
            <Button
              key={priority}
              active={isChosen}
              aria-pressed={isChosen}
              onClick={() => view.set({ priority: isChosen ? undefined : priority })}
            >
              <PriorityMark priority={priority} />{' '}
              <span className="figure">{counts && formatNumber(counts[`P${priority}`])}</span>
            </Button>
          );
        })}
      </ButtonGroup>
      <Picker
        name="Status"
        choices={STATUSES}
        selected={params.status}
        onPick={(status) => view.set({ status })}
      />
      <Picker
        name="Assign"
        choices={ASSIGN}
        selected={params.assign}
        onPick={(assign) => view.set({ assign })}
      />
      <Picker
        name="Module"
        choices={choicesOrAll(readableModules(rights), MODULE_NAMES)}
        selected={params.module}
        onPick={(module) => view.set({ module })}
      />
      <Picker
        name="Created"
        choices={CREATED}
        selected={params.days}
        onPick={(days) => view.set({ days })}
      />
      <PopoverNext
        className="toolbar-end"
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
    </div>
  );
}
