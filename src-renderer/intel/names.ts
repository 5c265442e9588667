const REGIONS = new Intl.DisplayNames('en', { type: 'region' });

export const countryName = (code: string | null): string | null =>
  code && /^[A-Z]{2}$/.test(code) ? (REGIONS.of(code) ?? code) : code;

export const tacticName = (tactic: string): string =>
  tactic.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());

/** The tactics of ATT&CK's three matrices, in the order of an attack. */
export const TACTICS: readonly string[] = [
  'reconnaissance',
  'resource-development',
  'initial-access',
  'execution',
  'persistence',
  'privilege-escalation',
  'defense-evasion',
  'stealth',
  'defense-impairment',
  'evasion',
  'credential-access',
  'discovery',
  'lateral-movement',
  'collection',
  'command-and-control',
  'exfiltration',
  'inhibit-response-function',
  'impair-process-control',
  'impact',
];

/** One that ATT&CK does not have comes last. */
export const tacticRank = (tactic: string): number =>
  TACTICS.includes(tactic) ? TACTICS.indexOf(tactic) : TACTICS.length;
