import { write } from '../../src-shared/contract/permissions.ts';
import { hasCode, parseOrRefuse, Refusal, refusal } from '../../src-shared/contract/problem.ts';
import type { UploadedVendor } from '../../src-shared/vendors/calls.ts';
import { MOST_UPLOADED_VENDORS, NewVendor } from '../../src-shared/vendors/vendor.ts';
import { requireAccess } from '../access/access.ts';
import type { OrgContext } from '../http/handler.ts';
import { quoted } from '../intake/format.ts';
import { squash } from '../intake/one-line.ts';
import { faultOf, type TableRow } from '../intake/tables/table.ts';
import { cellUnder, columnOf, readUploadedRows } from '../intake/tables/uploaded.ts';
import type { Bytes } from '../intake/text.ts';
import { runCommand, type UserCommand } from '../storage/command.ts';
import { addVendor } from './commands.ts';
import { addContact } from './contacts.ts';

/** The likeliest name first. */
const COLUMNS = {
  name: ['vendorname', 'name', 'vendor', 'company', 'companyname', 'supplier', 'organisation'],
  domain: ['domain', 'domains', 'vendordomain', 'website', 'websiteurl', 'url'],
  assessment: ['assessment', 'assessmenttype', 'frequency'],
  subsidiary: ['subsidiary', 'issubsidiary'],
  emails: ['emails', 'email', 'contact', 'contacts', 'contactemail'],
};

const ASSESSMENTS = {
  onetime: 'one-time',
  once: 'one-time',
  monthly: 'continuous',
  continuous: 'continuous',
};
const YES_OR_NO = {
  yes: true,
  y: true,
  true: true,
  1: true,
  no: false,
  n: false,
  false: false,
  0: false,
};

const readRows = (bytes: Bytes): Promise<TableRow[]> =>
  readUploadedRows(bytes, {
    score: (cells) =>
      Number([COLUMNS.name, COLUMNS.domain].every((it) => columnOf(cells, it) >= 0)),
    hint: (cell) => /domain|website|url/i.test(cell),
    columns: 'the columns Name and Domain',
    mostRows: MOST_UPLOADED_VENDORS,
    tooLarge: () => refusal('too_large', `A file holds at most ${MOST_UPLOADED_VENDORS} vendors.`),
  });

function choice(cell: string | undefined, known: object, choices: string): unknown {
  if (cell === undefined) return undefined;
  const value: unknown = new Map(Object.entries(known)).get(squash(cell));
  if (value === undefined) throw refusal('invalid', `${quoted(cell)} is not ${choices}.`);
  return value;
}

function understand(row: TableRow): NewVendor {
  const fault = faultOf(row);
  if (fault) throw refusal('invalid', fault);
  const [domain, ...further_domains] = (cellUnder(row, COLUMNS.domain) ?? '').split(/[\s,;]+/);
  return parseOrRefuse(NewVendor, {
    name: cellUnder(row, COLUMNS.name) ?? '',
    domain,
    further_domains,
    assessment: choice(cellUnder(row, COLUMNS.assessment), ASSESSMENTS, 'One-time or Continuous'),
    is_subsidiary: choice(cellUnder(row, COLUMNS.subsidiary), YES_OR_NO, 'Yes or No'),
    emails: cellUnder(row, COLUMNS.emails),
  });
}

export async function addWithContacts(command: UserCommand, request: NewVendor): Promise<string> {
  const vendor = await addVendor(command, 'vendor', request);
  for (const email of request.emails) await addContact(command, vendor, { email, designation: '' });
  return vendor.id;
}

/** Each row is a transaction, so a bad one is refused alone and a repeat finds duplicates. */
export async function uploadVendors(context: OrgContext, bytes: Bytes): Promise<UploadedVendor[]> {
  const { world, orgId, userId, actor } = context;
  const results: UploadedVendor[] = [];
  for (const row of await readRows(bytes)) {
    const about = { line: row.line, name: cellUnder(row, COLUMNS.name)?.slice(0, 100) ?? '' };
    try {
      const request = understand(row);
      await runCommand(world, { orgId, userId, scope: actor.principal }, async (command) => {
        const { rights } = await requireAccess(command, actor.principal, orgId, write('vendors'));
        await addWithContacts({ ...command, rights }, request);
      });
      results.push({ ...about, outcome: 'uploaded', message: null });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = Object.values(error.problem.fields).join('. ') || error.message;
      const { code } = error.problem;
      const isKnown = hasCode(error, 'duplicate', 'invalid');
      const outcome = code === 'duplicate' ? code : isKnown ? 'invalid' : 'failed';
      results.push({ ...about, outcome, message });
    }
  }
  return results;
}
