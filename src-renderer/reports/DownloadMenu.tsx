import { AnchorButton, Menu, MenuDivider, MenuItem, PopoverNext } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { read, write } from '../../src-shared/contract/permissions.ts';
import { FORMAT_NAMES, type ReportFormat } from '../../src-shared/reports/options.ts';
import type { ReportSubject } from '../../src-shared/reports/request.ts';
import { useCommand } from '../commands/dispatch.ts';
import { downloadReport } from '../downloads/download-report.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { timeZone } from '../shell/Time.tsx';
import { laterDialog } from '../shell/later.tsx';

const ExportDialog = laterDialog((parts) => parts.ExportDialog);
const ReportDialog = laterDialog((parts) => parts.ReportDialog);
const ScheduleDialog = laterDialog((parts) => parts.ScheduleDialog);

const ICONS = [
  ['pdf', 'document'],
  ['xlsx', 'th'],
  ['csv', 'comment'],
] as const;

/** Downloads a list as it is filtered, or a selection of it. */
export function DownloadMenu({
  of,
  text = 'Download',
}: {
  of: ReportSubject;
  text?: string;
}): ReactNode {
  const { org_id } = useOrganisation();
  const whyNot = useWhyNot(read('reports'));
  const mayNotSchedule = useWhyNot(write('reports'));
  const [dialog, open] = useState<'options' | 'schedule' | 'sharing'>();
  const mayShare = !useWhyNot(read('intel')) && of.type === 'incidents' && !of.ids;
  const close = (): void => open(undefined);
  const download = (format: ReportFormat): void => downloadReport(org_id, { ...of, format });
  const hasCommands = !whyNot && text === 'Download';
  useCommand('downloadPdf', () => download('pdf'), hasCommands);
  useCommand('downloadExcel', () => download('xlsx'), hasCommands);
  const menu = (
    <Menu>
      {ICONS.map(([format, icon]) => (
        <MenuItem
          key={format}
          icon={icon}
          text={FORMAT_NAMES[format]}
          onClick={() => download(format)}
        />
      ))}
      <MenuDivider />
      <MenuItem icon="settings" text="More options…" onClick={() => open('options')} />
      {!of.ids && (
        <MenuItem
          icon="calendar"
          text="Schedule…"
          disabled={Boolean(mayNotSchedule)}
          htmlTitle={mayNotSchedule}
          onClick={() => open('schedule')}
        />
      )}
      {mayShare && (
        <MenuItem icon="export" text="STIX, or share under TLP…" onClick={() => open('sharing')} />
      )}
    </Menu>
  );
  return (
    <>
      <PopoverNext placement="bottom-end" arrow={false} content={menu} disabled={Boolean(whyNot)}>
        <AnchorButton
          variant="outlined"
          size="small"
          icon="download"
          text={text}
          disabled={Boolean(whyNot)}
          title={whyNot}
        />
      </PopoverNext>
      {dialog === 'options' && <ReportDialog subject={of} onClose={close} />}
      {dialog === 'schedule' && <ScheduleDialog subject={of} onClose={close} />}
      {dialog === 'sharing' && of.type === 'incidents' && (
        <ExportDialog
          list={{ of: 'incidents', filter: { query: of.query, time_zone: timeZone() } }}
          onClose={close}
        />
      )}
    </>
  );
}
