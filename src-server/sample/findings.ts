import type { Magnitude } from '../../src-shared/events/magnitude.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { HOUR, toInstant } from '../../src-shared/time/clock.ts';

/** Fictional findings about a fictional bank, all under names reserved for examples. */

export const SAMPLE_ASSETS = [
  'examplebank.example',
  'pay.examplebank.example',
  'examplecards.example',
];

interface Story {
  module: ModuleKey;
  issue: string;
  title: string;
  magnitude: Magnitude;
  description: string;
  tags: string;
  /** Each is a URL, `host:port`, or a host and then what was found on it. */
  places: string[];
}

const own = (names: string, suffix = ''): string[] =>
  names.split(' ').map((name) => `${name}.examplebank.example${suffix}`);
const site = (names: string, path: string): string[] =>
  own(names, path).map((it) => `https://${it}`);
const accounts = (host: string, names: string): string[] =>
  names.split(' ').map((name) => `${host} ${name}@examplebank.example`);

const STORIES: Story[] = [
  {
    module: 'web-apps',
    issue: 'missing-hsts',
    title: 'Strict-Transport-Security header is missing',
    magnitude: 'low',
    tags: 'headers',
    description:
      'A first visit can be downgraded to plain HTTP. Send the header with a long max-age.',
    places: site('www careers status docs blog partners help events', '/'),
  },
  {
    module: 'ssl',
    issue: 'tls-version',
    title: 'TLS 1.3 is offered',
    magnitude: 'non-threat',
    tags: 'tls',
    description: 'Recorded for the inventory. Nothing needs doing.',
    places: own('www pay api login docs', ':443'),
  },
  {
    module: 'dns',
    issue: 'dmarc-none',
    title: 'DMARC policy is "none"',
    magnitude: 'low',
    tags: 'mail',
    description:
      'Mail forged in this name is still delivered. Move the policy to quarantine, then reject.',
    places: ['examplecards.example', ...own('news offers')],
  },
  {
    module: 'ssl',
    issue: 'certificate-expiring',
    title: 'Certificate expires within 14 days',
    magnitude: 'medium',
    tags: 'tls',
    description: 'No renewal has been seen in the certificate logs.',
    places: own('api sso mail files', ':443'),
  },
  {
    module: 'ports',
    issue: 'open-port-tcp-3389',
    title: 'Open port 3389/tcp (remote desktop)',
    magnitude: 'medium',
    tags: 'rdp',
    description: 'Remote desktop answers from the internet. Put it behind the VPN.',
    places: own('jump branch-07', ':3389'),
  },
  {
    module: 'fake-social',
    issue: 'fake-support-account',
    title: 'Account poses as customer support',
    magnitude: 'low',
    tags: 'impersonation',
    description: "It uses the bank's logo, and asks customers to continue in private messages.",
    places: [
      'https://chirp.test/ExampleBankHelp',
      'https://chirp.test/ExampleBank_Care',
      'https://pics.test/examplebank.official',
    ],
  },
  {
    module: 'web-apps',
    issue: 'exposed-git-folder',
    title: 'Git folder is readable',
    magnitude: 'medium',
    tags: 'exposure;git',
    description:
      "The site's source and its history can be downloaded. Deny /.git at the web server.",
    places: site('staging campaign', '/.git/config'),
  },
  {
    module: 'dns',
    issue: 'dangling-cname',
    title: 'CNAME points at a deleted site',
    magnitude: 'high',
    tags: 'takeover',
    description: 'Anyone can claim the target and serve pages under this name. Remove the record.',
    places: own('promo2019'),
  },
  {
    module: 'credentials',
    issue: 'combo-list',
    title: 'Staff accounts in a password list',
    magnitude: 'medium',
    tags: 'credentials',
    description:
      'The address appears with a password in a list shared on a forum. Reset it, and review sign-ins.',
    places: accounts(
      'sso.examplebank.example',
      'treasury payroll helpdesk branch-07 cards-ops audit procurement',
    ),
  },
  {
    module: 'fake-apps',
    issue: 'repackaged-app',
    title: 'Repackaged mobile banking app',
    magnitude: 'high',
    tags: 'android;malware',
    description: 'A copy of the app, signed with another key, that asks to read text messages.',
    places: [
      'https://apk-mirror.test/example-bank-plus',
      'https://free-apps.test/examplebank-mobile',
    ],
  },
  {
    module: 'code-repositories',
    issue: 'cloud-key',
    title: 'Cloud access key in a public repository',
    magnitude: 'high',
    tags: 'secret',
    description:
      "A contractor's deployment script holds a live key. Revoke it first, then ask for the removal.",
    places: ['https://code.test/contractor/bank-deploy/blob/main/deploy.sh'],
  },
  {
    module: 'fake-domains',
    issue: 'parked-lookalike',
    title: 'Lookalike domain is parked',
    magnitude: 'low',
    tags: 'typosquat',
    description: 'Registered this month. It shows advertising and has a mail server.',
    places: [
      'exampelbank.test',
      'examplebank-online.test',
      'exarnplebank.test',
      'example-bank.test',
    ],
  },
  {
    module: 'dark-web',
    issue: 'access-for-sale',
    title: 'VPN access offered for sale',
    magnitude: 'high',
    tags: 'access-broker',
    description: "The post names the bank's region and revenue, and shows the VPN's sign-in page.",
    places: ['vpn.examplebank.example forum post 88213'],
  },
  {
    module: 'fake-domains',
    issue: 'phishing-page',
    title: 'Fake sign-in page collects passwords',
    magnitude: 'high',
    tags: 'phishing',
    description:
      'A copy of the online banking sign-in page. Its form posts the password and one-time code to another site.',
    places: [
      'https://examplebank-secure.test/login',
      'https://examplebank-secure.test/verify/otp',
      'https://login-examplebank.test/',
      'https://examplebank.refund-centre.test/claim',
    ],
  },
];

/** The findings as a CSV file, the latest of them an hour before `now`. */
export function sampleCsv(now: number): string {
  const findings = STORIES.flatMap((story) => story.places.map((place) => ({ ...story, place })));
  const rows = findings.map(
    ({ place, module, issue, title, magnitude, tags, description }, index) => {
      const [where = '', ...what] = place.split(' ');
      const [host, url] = where.includes('://') ? ['', where] : [where, ''];
      const seenAt = toInstant(now - (1 + 3 * (findings.length - 1 - index)) * HOUR);
      return [
        module,
        issue,
        title,
        magnitude,
        host,
        url,
        what.join(' '),
        tags,
        seenAt,
        description,
      ];
    },
  );
  const lines = rows.map((cells) =>
    cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(','),
  );
  return `module,issue,title,magnitude,host,url,location,tags,seen_at,description\n${lines.join('\n')}\n`;
}
