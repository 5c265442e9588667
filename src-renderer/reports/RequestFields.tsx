import './reports.css';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { z } from 'zod';
import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import {
  Depth,
  DEPTH_NAMES,
  FORMAT_NAMES,
  formatsOf,
  PAGE_NAMES,
  PageSize,
  ReportFormat,
  ReportName,
} from '../../src-shared/reports/options.ts';
import { ReportRequest, type ReportSubject } from '../../src-shared/reports/request.ts';
import { REPORT_TYPES } from '../../src-shared/reports/kinds.ts';
import { count } from '../../src-shared/text/count.ts';
import { ChecksField } from '../forms/ChecksField.tsx';
import { choicesOf } from '../forms/choices.ts';
import { CheckField, SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { useOrganisation } from '../session/current.ts';
import { timeZone } from '../shell/Time.tsx';

export const TypedRequest = z.object({
  name: ReportName,
  type: z.string(),
  query: z.string(),
  formats: z.array(ReportFormat).min(1, 'Choose a format'),
  report_type: Depth,
  page_size: PageSize,
  include_screenshot: z.boolean(),
  include_associated_assets: z.boolean(),
  incidents_in_excel: z.boolean(),
  assets_in_excel: z.boolean(),
  include_asset_inventory: z.boolean(),
});
type TypedRequest = z.output<typeof TypedRequest>;

const FINDINGS = ['incidents', 'events', 'takedowns'];
const QUERIED = ['incidents', 'events'];

/** Each option, with the types of report and the formats that it means something for. */
const OPTIONS = [
  ['include_screenshot', 'Screenshots', [...FINDINGS, 'assets'], ['pdf'], 'reports'],
  ['include_associated_assets', "Each row's assets", QUERIED, ['pdf', 'xlsx', 'csv'], 'reports'],
  [
    'incidents_in_excel',
    'A sheet of their incidents',
    ['events', 'takedowns'],
    ['xlsx'],
    'incidents',
  ],
  ['assets_in_excel', 'A sheet of their assets', FINDINGS, ['xlsx'], 'assets'],
  ['include_asset_inventory', 'The whole asset inventory', FINDINGS, ['pdf', 'xlsx'], 'assets'],
] as const;

const optionsFor = ({
  type,
  formats,
}: Pick<TypedRequest, 'type' | 'formats'>): (typeof OPTIONS)[number][] =>
  OPTIONS.filter(
    ([, , types, uses]) =>
      types.some((it) => it === type) && uses.some((it) => formats.includes(it)),
  );

export const typedFrom = (
  subject: ReportSubject & { name?: string } = { type: 'incidents' },
): TypedRequest => ({
  name: subject.name ?? REPORT_TYPES[subject.type].name,
  type: subject.type,
  query: ('query' in subject && subject.query) || '',
  formats: subject.name ? formatsOf(subject) : ['pdf'],
  report_type: subject.report_type ?? 'detailed',
  page_size: subject.page_size ?? 'a4',
  include_screenshot: subject.include_screenshot ?? false,
  include_associated_assets: subject.include_associated_assets ?? false,
  incidents_in_excel: subject.incidents_in_excel ?? false,
  assets_in_excel: subject.assets_in_excel ?? false,
  include_asset_inventory: subject.include_asset_inventory ?? false,
});

/** The subject's own filter and order stay as they are. */
export function requestFrom(typed: TypedRequest, subject?: ReportSubject): ReportRequest {
  const { name, type, query, formats, report_type, page_size } = typed;
  const offered = optionsFor(typed);
  return ReportRequest.parse({
    ...subject,
    ...Object.fromEntries(OPTIONS.map((it) => [it[0], offered.includes(it) && typed[it[0]]])),
    name,
    type,
    query,
    report_type,
    page_size,
    format: formats.at(-1),
    generate_pdf: formats.includes('pdf'),
    generate_excel: formats.includes('xlsx'),
    time_zone: timeZone(),
  });
}

/** What a report holds, in a form whose values include a `TypedRequest`. */
export function RequestFields({ subject }: { subject: ReportSubject | undefined }): ReactNode {
  const { rights } = useOrganisation();
  const [type, formats] = useWatch<TypedRequest, ['type', 'formats']>({
    name: ['type', 'formats'],
  });
  const types = Object.entries(REPORT_TYPES)
    .filter(([, { needs }]) => allows(rights, needs))
    .map(([value, { name }]) => ({ value, label: name }));
  return (
    <>
      <div className={subject ? undefined : 'side-by-side'}>
        <Field
          name="name"
          label="Name"
          help={subject?.ids && `Of ${count(subject.ids.length, 'selected record')}`}
        />
        {!subject && <SelectField name="type" label="Report of" choices={types} />}
      </div>
      {QUERIED.includes(type) && !subject?.ids && (
        <Field
          name="query"
          label="Query"
          placeholder="status:open created:7d"
          help="As in the list. Empty is everything."
        />
      )}
      <ChecksField name="formats" label="Formats" choices={choicesOf(FORMAT_NAMES)} />
      <div className="side-by-side">
        <SelectField name="report_type" label="Content" choices={choicesOf(DEPTH_NAMES)} />
        {formats.includes('pdf') && (
          <SelectField name="page_size" label="Page" choices={choicesOf(PAGE_NAMES)} />
        )}
      </div>
      <div className="report-options">
        {optionsFor({ type, formats })
          .filter(([, , , , menu]) => allows(rights, read(menu)))
          .map(([name, label]) => (
            <CheckField key={name} name={name} label={label} />
          ))}
      </div>
    </>
  );
}
