/** Many assets from one file, each row with its own result. */
import { PortFlag, type UploadedRow } from '../../src-shared/assets/asset.ts';
import { NewAsset } from '../../src-shared/assets/calls.ts';
import {
  ASSET_KINDS,
  AssetKind,
  MOST_UPLOADED_ROWS,
  uploadTooLarge,
} from '../../src-shared/assets/kinds.ts';
import { invalidField, parseOrRefuse, Refusal } from '../../src-shared/contract/problem.ts';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import { count } from '../../src-shared/text/count.ts';
import { holdUpload } from '../http/uploads.ts';
import { quoted } from '../intake/format.ts';
import { shortLine, squash } from '../intake/one-line.ts';
import { type Cells, faultOf } from '../intake/tables/table.ts';
import { cellUnder, columnOf, readUploadedRows } from '../intake/tables/uploaded.ts';
import type { Command } from '../storage/command.ts';
import type { Row } from '../storage/rows.ts';
import { drafterFor, identityOf, NEEDS_MORE, readIdentities, storeAssets } from './commands.ts';
import { readQuota } from './quota.ts';

export type AssetRow = { line: number; value: string } & (
  { request: NewAsset } | { reason: string }
);

const KINDS = new Map<string, AssetKind>([
  ...AssetKind.options.flatMap((kind) =>
    [kind, ASSET_KINDS[kind].name, ASSET_KINDS[kind].plural].map(
      (it) => [squash(it), kind] as const,
    ),
  ),
  ['emailaddress', 'email'],
  ['keyword', 'watchword'],
  ['ipv4', 'ip'],
]);

/** The likeliest name first. A column named after a kind holds values of that kind. */
const VALUE_NAMES = ['value', 'asset', 'assetvalue', 'url', 'host', 'hostname', ...KINDS.keys()];
const NAMES = {
  kind: ['kind', 'type', 'assettype', 'assetkind'],
  name: ['name', 'label', 'assetname'],
  port: ['port'],
  vip: ['vip'],
  modules: ['modules', 'module'],
  flag: ['flag', 'portflag'],
};
const KNOWN = new Set([...VALUE_NAMES, ...Object.values(NAMES).flat()]);

/** A row of data may start with a kind too, but then an address or a number follows. */
function scoreHeader(cells: string[]): number {
  const names = cells.map(squash);
  const isPlain = names.some((name) => VALUE_NAMES.includes(name) && !KINDS.has(name));
  const isOfKind = KINDS.has(names[0] ?? '') && !cells.some((cell) => /[.:@]\w|\d{3}/.test(cell));
  return isPlain || isOfKind ? names.filter((name) => KNOWN.has(name)).length : 0;
}

export async function readAssetRows(
  body: AsyncIterable<Uint8Array>,
  usual?: AssetKind,
): Promise<AssetRow[]> {
  const rows = await readUploadedRows(await holdUpload(body, uploadTooLarge), {
    score: scoreHeader,
    hint: () => false,
    mayBeLone: true,
    columns: 'the column Value, and may have Kind and Name',
    mostRows: MOST_UPLOADED_ROWS,
    tooLarge: uploadTooLarge,
  });
  return rows.map((row) =>
    'reason' in row ? { line: row.line, value: '', reason: row.reason } : understand(row, usual),
  );
}

function oneOf<Value>(noun: string, typed: string, values: Map<string, Value>): Value {
  const value = values.get(squash(typed));
  if (value === undefined) throw invalidField(noun, `${quoted(typed)} is not a known ${noun}.`);
  return value;
}

const YES_OR_NO = new Map([
  ...['yes', 'y', 'true', '1', 'x', 'vip'].map((word) => [word, true] as const),
  ...['no', 'n', 'false', '0'].map((word) => [word, false] as const),
]);
const FLAGS = new Map(PortFlag.options.map((it) => [it, it]));
const MODULES = new Map(
  ModuleKey.options.flatMap((key) =>
    [key, MODULE_NAMES[key]].map((it) => [squash(it), key] as const),
  ),
);

function understand(row: Cells, usual: AssetKind | undefined): AssetRow {
  const cell = (names: string[]): string | undefined => cellUnder(row, names);
  const value = cell(VALUE_NAMES) ?? '';
  const place = { line: row.line, value: shortLine(value, 500) ?? '' };
  const fault = faultOf(row);
  if (fault) return { ...place, reason: fault };
  try {
    const [named, vip, flag, port] = [NAMES.kind, NAMES.vip, NAMES.flag, NAMES.port].map(cell);
    const ofColumn = KINDS.get(squash(row.header[columnOf(row.header, VALUE_NAMES)] ?? ''));
    // A column of "domains" holds their subdomains too.
    const implied = ofColumn === 'domain' || ofColumn === 'subdomain' ? undefined : ofColumn;
    const kind = named ? oneOf('kind', named, KINDS) : (implied ?? usual);
    const request = parseOrRefuse(NewAsset, {
      kind,
      value: kind === 'port' && port && !value.includes(':') ? `${value}:${port}` : value,
      name: cell(NAMES.name),
      vip: vip && oneOf('answer for VIP', vip, YES_OR_NO),
      port_flag: flag && oneOf('flag', flag, FLAGS),
      modules: cell(NAMES.modules)
        ?.split(/[,;|]/)
        .map((it) => oneOf('module', it, MODULES)),
    });
    return { ...place, request };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reasons = Object.entries(error.problem.fields).map(([field, reason]) =>
      field === 'name' ? `Name: ${reason}` : reason,
    );
    return { ...place, reason: reasons.join('; ') };
  }
}

/** Rows are taken in order for as long as the quota has room. */
export async function addAssetRows(command: Command, rows: AssetRow[]): Promise<UploadedRow[]> {
  const draftOf = await drafterFor(command);
  const tried = rows.map((row): UploadedRow | { line: number; draft: Row<'assets'> } => {
    const { line, value } = row;
    if ('reason' in row)
      return { line, value, kind: null, outcome: 'invalid', message: row.reason };
    const kind = row.request.kind ?? null;
    const lacking = kind && NEEDS_MORE[kind];
    if (lacking)
      return { line, value, kind, outcome: 'invalid', message: `${lacking} Add it singly.` };
    try {
      return { line, draft: draftOf(row.request) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message } = error.problem;
      return { line, value, kind, outcome: code === 'invalid' ? 'invalid' : 'failed', message };
    }
  });
  const known = await readIdentities(
    command,
    tried.flatMap((it) => ('draft' in it ? it.draft : [])),
  );
  const { quota, billable } = await readQuota(command);
  let room = (quota ?? Infinity) - billable;
  const taken = new Map<string, { line: number; draft: Row<'assets'> }>();
  const results = tried.map((it): UploadedRow => {
    if (!('draft' in it)) return it;
    const { line, draft } = it;
    const row = { line, value: draft.value, kind: draft.kind };
    const earlier = taken.get(identityOf(draft));
    if (earlier || known.has(identityOf(draft))) {
      const message = earlier ? `The same as line ${earlier.line}.` : 'It is already an asset.';
      return { ...row, outcome: 'duplicate', message };
    }
    const isPending = draft.state === 'pending';
    if (draft.billable && !isPending && (room -= 1) < 0)
      return {
        ...row,
        outcome: 'failed',
        message: `Quota exceeded: the licence covers ${count(quota ?? 0, 'asset')}.`,
      };
    taken.set(identityOf(draft), it);
    return { ...row, outcome: 'uploaded', message: isPending ? 'It awaits approval.' : null };
  });
  await storeAssets(
    command,
    [...taken.values()].map(({ draft }) => draft),
  );
  return results;
}
