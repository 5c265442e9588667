import { hash } from 'node:crypto';
import { z } from 'zod';
import { invalidInput } from '../../../src-shared/contract/problem.ts';
import type { EventRecord } from '../../../src-shared/events/event.ts';
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import { parseTarget } from '../../hosts/host.ts';
import { parseDate } from '../dates.ts';
import { BadRecord, type Format, reading } from '../format.ts';
import { readJsonValues } from '../json-values.ts';
import { normaliseEvent } from '../normalise.ts';

const Text = z.union([z.string(), z.number().transform(String)]).nullish();
const Texts = z
  .union([z.array(Text), Text])
  .optional()
  .transform((value) => [value].flat().filter((text) => typeof text === 'string'));

const Finding = z.object({
  'template-id': z.string('Missing').min(1),
  'template-url': Text,
  info: z.object(
    {
      name: Text,
      severity: Text,
      description: Text,
      impact: Text,
      remediation: Text,
      tags: Texts,
      reference: Texts,
      classification: z.object({ 'cve-id': Texts, 'cwe-id': Texts, 'cvss-score': Text }).nullish(),
    },
    'Missing',
  ),
  type: Text,
  host: Text,
  port: Text,
  ip: Text,
  path: Text,
  'matched-at': Text,
  'matcher-name': Text,
  'extractor-name': Text,
  'extracted-results': Texts,
  'curl-command': Text,
  request: Text,
  response: Text,
  timestamp: Text,
});

/** Before version 2.5, nuclei wrote these. */
const OLD_KEYS = new Map([
  ['templateID', 'template-id'],
  ['matched', 'matched-at'],
]);

const MODULE_BY_TYPE = new Map<string, ModuleKey>([
  ['dns', 'dns'],
  ['whois', 'dns'],
  ['ssl', 'ssl'],
  ['network', 'ports'],
  ['tcp', 'ports'],
  ['javascript', 'ports'],
  ['file', 'code-repositories'],
]);

const DEFAULT_PORTS = new Map([
  ['http', 80],
  ['https', 443],
]);

export const nuclei: Format = {
  key: 'nuclei',
  name: 'nuclei JSON',
  detect: (head) => /^[ \t]*[[{]/m.test(head) && /[{,]\s*"template(-id|_id|ID)"\s*:/.test(head),
  async *read(file) {
    for await (const found of readJsonValues(file)) {
      if ('reason' in found) yield found;
      else if (!isMiss(found.value)) yield reading(found.line, () => eventOf(found.value));
    }
  },
};

/** With -matcher-status, nuclei also lists the checks that found nothing. */
const isMiss = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Reflect.get(value, 'matcher-status') === false;

function parseFinding(value: unknown): z.output<typeof Finding> {
  const entries = Object.entries(value ?? {});
  const current = entries.map(([key, part]) => [
    OLD_KEYS.get(key) ?? key.replaceAll('_', '-'),
    part,
  ]);
  const parsed = Finding.safeParse(Object.fromEntries(current));
  if (parsed.success) return parsed.data;
  throw new BadRecord(`Not a nuclei finding. ${invalidInput(parsed.error).message}`);
}

function eventOf(value: unknown): EventRecord {
  const finding = parseFinding(value);
  const { info, type, 'template-id': issue, 'extracted-results': extracted } = finding;
  const matchedAt = finding['matched-at'] || finding.host || finding.path;
  if (!matchedAt) throw new BadRecord('It does not say where it matched.');
  const target =
    type === 'file' ? null : (parseTarget(matchedAt) ?? parseTarget(finding.host ?? ''));
  const matcher = finding['matcher-name'] || finding['extractor-name'];
  const cves = [issue, ...(info.classification?.['cve-id'] ?? [])];
  const cvss = info.classification?.['cvss-score'];
  // One template can match a place several times, with only what it extracted to tell them apart.
  // That may be a secret, so the location holds its digest.
  const digest =
    extracted.length > 0 && hash('sha256', extracted.toSorted().join('\n')).slice(0, 8);

  return normaliseEvent({
    module: /CVE-\d/i.test(cves.join()) ? 'cve' : (MODULE_BY_TYPE.get(type ?? '') ?? 'web-apps'),
    issue,
    title: `${info.name || issue}${matcher ? `: ${matcher}` : ''}`,
    magnitude: info.severity,
    host: target?.host,
    aliases: [finding.ip],
    port: target?.port ?? DEFAULT_PORTS.get(target?.scheme ?? '') ?? (Number(finding.port) || null),
    url: matchedAt.includes('://') ? matchedAt : null,
    source_url: finding['template-url'],
    location: [target?.text ?? matchedAt, matcher && `[${matcher}]`, digest && `#${digest}`]
      .filter(Boolean)
      .join(' '),
    cves,
    cvss: cvss ? Number(cvss) : null,
    tags: info.tags.flatMap((tags) => tags.split(',')),
    seen_at: finding.timestamp ? parseDate(finding.timestamp) : null,
    description: info.description,
    evidence: [
      ['Extracted', extracted.join('\n')],
      ['Impact', info.impact],
      ['Remediation', info.remediation],
      ['Address', finding.ip],
      ['Weakness', info.classification?.['cwe-id'].join(', ').toUpperCase()],
      ['References', info.reference.join('\n')],
      ['Command', finding['curl-command']],
      ['Request', finding.request],
      ['Response', finding.response],
    ],
  });
}
