import { MODULE_ATTRIBUTES } from '../events/attributes.ts';
import { CredentialStatus } from '../events/credentials.ts';
import { Magnitude } from '../events/magnitude.ts';
import { ModuleKey } from '../events/modules.ts';
import {
  CloseReason,
  PRIORITIES,
  priorityLabel,
  Status,
  Validation,
} from '../incidents/lifecycle.ts';

/** What a query asks about. A rule sees a finding as it arrives, before anyone has triaged it. */
export type Subject = 'incidents' | 'events' | 'findings';

export interface Field {
  name: string;
  kind: 'text' | 'choice' | 'number' | 'time' | 'address' | 'person';
  /** Its name in a sentence. */
  words: string;
  hint: string;
  subjects: Subject[];
  choices?: readonly string[];
  /** Only these modules' events have it. */
  modules?: ModuleKey[];
}

type Definition = [
  name: string,
  kind: Field['kind'] | readonly string[],
  hint: string,
  words?: string,
];

const fieldsFor = (subjects: Subject[], definitions: Definition[]): Field[] =>
  definitions.map(([name, kind, hint, words = name]) => ({
    name,
    words,
    hint,
    subjects,
    ...(typeof kind === 'string' ? { kind } : { kind: 'choice', choices: kind }),
  }));

const FIXED: Field[] = [
  ...fieldsFor(
    ['incidents', 'events'],
    [
      ['status', Status.options, 'A status, or its group'],
      ['assignee', 'person', 'me, none, a name or an e-mail address'],
    ],
  ),
  ...fieldsFor(
    ['incidents'],
    [
      ['priority', PRIORITIES.map(priorityLabel), 'P0 is the most urgent'],
      ['is', ['unread', 'waiting', 'timed', 'breached', 'archived'], 'A state', 'it'],
    ],
  ),
  ...fieldsFor(
    ['events'],
    [['is', ['vip', 'flagged', 'suppressed', 'under-threshold'], 'A mark', 'it']],
  ),
  ...fieldsFor(
    ['incidents', 'events', 'findings'],
    [
      ['host', 'text', 'Such as *.acme.example'],
      ['ip', 'address', 'An address, or a network such as 192.0.2.0/24', 'address'],
      ['cve', 'text', 'Such as CVE-2024-*', 'CVE'],
      ['tag', 'text', 'A tag, or any tag below it'],
      ['module', ModuleKey.options, 'Where it was found'],
      ['magnitude', Magnitude.options, 'How bad it is'],
      ['title', 'text', 'The whole title; use * for a part'],
      ['issue', 'text', "The source's rule id"],
      ['port', 'number', 'Such as 22 or 8000..8999'],
      ['cvss', 'number', 'Such as >=7', 'CVSS'],
      ['epss', 'number', 'The chance of exploitation, such as >0.5', 'EPSS'],
      ['kev', ['true', 'false'], 'Whether a CVE of it is known to be exploited', 'known exploited'],
      ['url', 'text', 'The suspect or affected URL', 'URL'],
      ['location', 'text', 'The path, account or file'],
      ['asset', 'text', 'A matched asset'],
    ],
  ),
  ...fieldsFor(
    ['incidents', 'events'],
    [
      ['created', 'time', 'Such as -7d, today or >2026-01-31'],
      ['updated', 'time', 'When it last changed'],
      ['seen', 'time', 'When it was last seen', 'last seen'],
      ['closed', 'time', 'When it was closed'],
      ['reason', CloseReason.options, 'Why it was closed', 'closing reason'],
      ['source', 'text', 'The format that it was read from'],
      ['credential', CredentialStatus.options, "A credential's status", 'credential status'],
    ],
  ),
  ...fieldsFor(
    ['incidents'],
    [
      ['due', 'time', 'The next SLA deadline, such as <+2h'],
      ['acknowledged', 'time', 'When it first went beyond Open'],
      ['waiting', 'time', 'When its wait ends', 'waiting until'],
      ['validation', Validation.options, 'Its validation status'],
      ['events', 'number', 'How many events it holds', 'event count'],
      ['id', 'number', 'Such as INC-12 or 100..200', 'number'],
      ['rule', 'text', 'The id of the alert rule that made it; * for any'],
      ['rule_version', 'number', 'The version of that rule', 'rule version'],
    ],
  ),
  ...fieldsFor(
    ['events'],
    [
      ['incident', 'number', "Its incident's number; * for any"],
      ['suppression', 'text', 'The id of what suppressed it'],
    ],
  ),
  ...fieldsFor(
    ['events', 'findings'],
    [
      ['posted', 'time', 'When it was posted'],
      ['scanned', 'time', "The source's own time"],
    ],
  ),
];

function attributeFields(): Field[] {
  const all = ModuleKey.options.flatMap((module) =>
    MODULE_ATTRIBUTES[module].map((attribute) => ({ ...attribute, module })),
  );
  return all
    .filter(({ key }, index) => all.findIndex((other) => other.key === key) === index)
    .map(({ key, name, kind }) => ({
      name: key,
      kind: kind === 'date' ? 'time' : 'text',
      words: key.replaceAll('_', ' '),
      hint: name,
      subjects: ['incidents', 'events', 'findings'],
      modules: all.filter((other) => other.key === key).map(({ module }) => module),
    }));
}

export const FIELDS: Field[] = [...FIXED, ...attributeFields()];

export const fieldsOf = (subject: Subject): Field[] =>
  FIELDS.filter(({ subjects }) => subjects.includes(subject));

export const findField = (subject: Subject, name: string): Field | undefined =>
  FIELDS.find((field) => field.name === name && field.subjects.includes(subject));
