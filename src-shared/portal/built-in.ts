import type { MenuKey } from '../contract/permissions.ts';
import { MODULE_NAMES, type ModuleKey } from '../events/modules.ts';
import type { RoleName } from '../members/roles.ts';
import type { FeatureFlag } from '../organisations/organisation.ts';
import { SUPPLY_CHAIN } from '../vendors/paths.ts';
import { PORTAL_ROOT, type PortalKind } from './entry.ts';

/** Who is offered an entry at all. Whether they may open it is a matter of their rights. */
export interface Gate {
  flag?: FeatureFlag;
  /** Provider staff who act inside a customer pass whatever their role. */
  roles?: RoleName[];
  /** On an MSSP's own organisation, that is, and not on its customers. */
  hiddenForMssp?: true;
  onlyForMssp?: true;
  /** A partner is shown findings, and not how the members work on them. */
  hiddenForPartners?: true;
  /** Inside a vendor or a peer, where there are only its findings to triage. */
  hiddenForWatched?: true;
}

export interface BuiltIn extends Gate {
  key: string;
  kind: PortalKind;
  name: string;
  shortName?: string;
  description: string;
  folds?: true;
  /** A menu is either a page of its own or the events of one source. */
  page?: { path: string; menu: MenuKey };
  source?: ModuleKey;
  children: BuiltIn[];
}

const group =
  (kind: PortalKind, more?: { folds: true }) =>
  (key: string, name: string, description: string, children: BuiltIn[]): BuiltIn => ({
    key,
    kind,
    name,
    description,
    children,
    ...more,
  });

const application = group('application');
const plainModule = group('module');
const foldingModule = group('module', { folds: true });

const page = (key: MenuKey, path: string, name: string, description: string): BuiltIn => ({
  key,
  kind: 'menu',
  name,
  description,
  page: { path, menu: key },
  children: [],
});

/** A page of the members' own that goes by another one's permission. Its key is its path. */
const pageWith = (menu: MenuKey, key: string, name: string, description: string): BuiltIn => ({
  ...page(menu, `/${key}`, name, description),
  key,
  hiddenForPartners: true,
});

const ownOnly = (entry: BuiltIn): BuiltIn => ({ ...entry, hiddenForWatched: true });

const supplyChain = (key: string, path: string, name: string, description: string): BuiltIn => ({
  ...page('vendors', `${SUPPLY_CHAIN}/${path}`, name, description),
  key,
  hiddenForMssp: true,
});

const intel = (key: string, name: string, description: string): BuiltIn => ({
  ...page('intel', `/gti/${key}`, name, description),
  key,
});

const events = (key: ModuleKey, description: string, shortName?: string): BuiltIn => ({
  key,
  kind: 'menu',
  name: MODULE_NAMES[key],
  shortName,
  description,
  source: key,
  children: [],
});

/** The navigation as shipped. Only an operator's departures from it are stored, by key. */
export const BUILT_IN_PORTAL: BuiltIn = group('portal')(PORTAL_ROOT, 'Portal', '', [
  application('triage', 'Triage', 'What has been found, and what needs doing about it.', [
    plainModule('queue', 'Queue', 'The findings of every module together.', [
      {
        ...pageWith(
          'incidents',
          'queue',
          'All customers',
          "Every customer's incidents in one list.",
        ),
        key: 'all-customers',
        onlyForMssp: true,
      },
      page('incidents', '/incidents', 'Incidents', 'Assign, prioritise, discuss and close.'),
      page('events', '/events', 'Events', 'Every finding, with its evidence.'),
      ownOnly(
        pageWith('incidents', 'hand-over', 'Hand-over', 'What the next shift needs to know.'),
      ),
      page('filters', '/filters', 'Saved filters', 'Queries to come back to and to share.'),
      page('rules', '/rules', 'Alert rules', 'Which events become incidents, and who is told.'),
      ownOnly(pageWith('events', 'tools', 'Tools', 'Look up a domain, or sift a text.')),
    ]),
  ]),
  ownOnly(
    application('digital-risk', 'Digital risk', 'What others publish, sell or fake.', [
      foldingModule('underground', 'Underground', 'Where access and stolen data are traded.', [
        events('dark-web', 'Mentions on forums and leak sites.'),
        events('messaging', 'Mentions in chat channels.', 'Messaging'),
        events('marketplaces', 'Listings of your data or of access to you.'),
        events('credentials', "Your people's accounts in leaked lists."),
        events('stealer-logs', 'Accounts taken from infected computers.'),
      ]),
      foldingModule('brand', 'Brand', 'Those who pass themselves off as you.', [
        events('fake-domains', 'Lookalike domains and phishing pages.', 'Fake domains'),
        pageWith('fake-domains', 'lookalikes', 'Lookalikes', 'Names to review, and their sources.'),
        events('fake-customer-care', 'False support numbers.', 'Fake support'),
        events('fake-apps', 'Apps that use your name.'),
        events('fake-social', 'Profiles and pages that use your name.', 'Fake social'),
        events('social-discussions', 'Public posts about you.', 'Discussions'),
      ]),
      foldingModule('data-leaks', 'Data leaks', 'Your own material, in public.', [
        events('code-repositories', 'Secrets and source in public repositories.', 'Code'),
        events('api-platforms', 'Keys and requests in shared API collections.'),
        events('leaked-documents', 'Internal files on public sites.', 'Documents'),
        events('card-leaks', 'Your cards in dumps and shops.'),
      ]),
      foldingModule('enforcement', 'Enforcement', 'Having it removed.', [
        page(
          'takedowns',
          '/takedowns',
          'Takedowns',
          'From the first notice until it stays offline.',
        ),
        pageWith('takedowns', 'takedown-uploads', 'Bulk uploads', 'Many takedowns from one file.'),
        pageWith('takedowns', 'takedown-certificates', 'Certificates', 'Proof of your rights.'),
        pageWith('takedowns', 'takedown-times', 'Provider times', 'How quickly each one acts.'),
        pageWith('purchases', 'purchases', 'Purchases', 'Your data, bought back by your provider.'),
        pageWith('purchases', 'purchase-logs', 'Purchase logs', 'Who asked, approved and paid.'),
      ]),
    ]),
  ),
  application('attack-surface', 'Attack surface', 'What you expose to the internet.', [
    foldingModule('software', 'Software', 'Weaknesses in what you run.', [
      events('web-apps', 'Misconfigured and vulnerable sites.'),
      events('api', 'Exposed endpoints.'),
      events('mobile', 'Weaknesses in your own apps.'),
      events('cve', 'Known vulnerabilities on your hosts.'),
    ]),
    foldingModule('infrastructure', 'Infrastructure', 'Weaknesses in what it runs on.', [
      events('ports', 'Services that answer from outside.'),
      events('ssl', 'Expiring certificates and weak protocols.'),
      events('dns', 'Dangling and missing records.'),
      events('cloud', 'Open buckets and other cloud resources.'),
    ]),
    foldingModule('scanning', 'Scanning', "Picket's own checks of your hosts.", [
      ownOnly(
        page('scans', '/scans', 'Scan Scheduler', 'What is checked, when, and what changed.'),
      ),
      pageWith('scans', 'rescans', 'Rescan History', 'Whether each fix has worked.'),
      ownOnly(
        pageWith('scans', 'set-up-guide', 'Set-up guide', 'From one domain to its first findings.'),
      ),
    ]),
  ]),
  ownOnly(
    application('insight', 'Insight', 'How things stand, and what they may cost.', [
      plainModule('boards', 'Dashboards', 'Figures that lead to their rows.', [
        {
          ...pageWith(
            'dashboards',
            'executive-dashboard',
            'Executive Dashboard',
            'Everything on one page.',
          ),
          shortName: 'Executive',
        },
        {
          ...page('dashboards', '/dashboards', 'Custom Dashboards', 'Your own queries, as charts.'),
          shortName: 'Dashboards',
        },
      ]),
      foldingModule('quantified-risk', 'Nexus', 'Risk in money.', [
        page('nexus', '/nexus', 'Risk in money', 'The expected loss, and what to close first.'),
        pageWith('nexus', 'what-if', 'What if', 'Simulate a risk of your own.'),
        pageWith('nexus', 'risk-model', 'Risk model', 'Costs, base impacts and tag weights.'),
        pageWith(
          'nexus',
          'risk-calculations',
          'Calculations',
          'Stored runs, to repeat and compare.',
        ),
      ]),
      foldingModule('documents', 'Reports', 'Files and slides to hand on.', [
        page('reports', '/reports', 'My reports', 'Any list as PDF, Excel or CSV.'),
        {
          ...pageWith(
            'reports',
            'executive-reports',
            'Executive reports',
            'Slides to present or publish.',
          ),
          shortName: 'Slides',
        },
        {
          ...pageWith(
            'reports',
            'month-end',
            'Month end',
            "Last month's report for each customer.",
          ),
          onlyForMssp: true,
        },
        pageWith('reports', 'scheduled-reports', 'Schedules', 'Mailed or saved, by the clock.'),
      ]),
    ]),
  ),
  ownOnly(
    application(
      'intelligence',
      'Intelligence',
      'What is happening elsewhere, and which of it is about you.',
      [
        foldingModule('gti', 'Threat intel', 'Feeds, held against your assets and vendors.', [
          page('intel', '/gti', 'At a glance', 'What names you, and what is new.'),
          intel('threat-feeds', 'Threat feeds', 'Dark web, hacktivism, ransomware, CVEs and news.'),
          intel('threat-research-reports', 'Research reports', "Others' research, and your own."),
          intel('threat-actor-directory', 'Threat actors', 'Who they are, and how they get in.'),
          intel('indicators', 'Indicators', 'Malicious URLs, hosts, addresses and files.'),
          intel('vulnerabilities', 'Vulnerabilities', 'CVEs, with their CVSS, EPSS and KEV.'),
          intel('malware', 'Malware', 'Families and tools, and who uses them.'),
          intel('techniques', 'Techniques', 'Initial attack vectors, and the rest of ATT&CK.'),
          intel(
            'configurations',
            'Configurations',
            'Which feeds are fetched, and whether they work.',
          ),
        ]),
      ],
    ),
  ),
  application('inventory', 'Inventory', 'What is yours, and where findings come from.', [
    plainModule('sources', 'Assets and sources', 'What findings are matched to and read from.', [
      page('assets', '/asset-inventory', 'Assets', 'Your hosts, apps, brand and people.'),
      pageWith('events', 'tag-inventory', 'Tags', 'The tree of tags that filters and rules use.'),
      page('imports', '/imports', 'Imports', 'Scanner files and spreadsheets that were read.'),
      pageWith(
        'imports',
        'coverage',
        'Coverage',
        'What supplies each module, and whether it works.',
      ),
    ]),
    foldingModule('supply-chain', 'Supply Chain', 'What your vendors and your peers expose.', [
      {
        ...supplyChain('vendors', 'vendors', 'Vendor Management', 'A scorecard for each vendor.'),
        shortName: 'Vendors',
      },
      supplyChain('vendor-summary', 'summary', 'Vendor Summary', 'Grades, issues and comparisons.'),
      supplyChain('vendor-scans', 'scans', 'Vendor Scans', 'Their active and passive scans.'),
      supplyChain('peers', 'peers', 'Peer Comparison', 'How you stand among those like you.'),
    ]),
  ]),
]);

export const flatten = (
  entry: BuiltIn,
  parent: string | null = null,
): (BuiltIn & { parent: string | null })[] => [
  { ...entry, parent },
  ...entry.children.flatMap((child) => flatten(child, entry.key)),
];
