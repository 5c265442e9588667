import { each, own, type Story } from './story.ts';

const account = (name: string): string => `${name}@examplebank.example`;

const STEALER_LOG = `[System]
Computer: BRANCH07-LT12
User: branch-07
Antivirus: none

[Passwords]
URL: https://${own('sso')}/login
Login: ${account('branch-07')}
Password: sample-Counter-07

[Files]
Desktop/vpn-profile.ovpn
Documents/till-procedures.pdf`;

export const LEAK_STORIES: Story[] = [
  {
    module: 'social-discussions',
    issue: 'fraud-reports',
    title: 'Customers describe a text message asking for their PIN',
    magnitude: 'non-threat',
    tags: 'phishing',
    description: 'Several replies quote the same message, which says that a payment was held.',
    shared: { sentiment: 'Worried' },
    findings: [
      {
        url: 'https://chirp.test/saver_2210/status/7741',
        platform: 'Chirp',
        author: 'saver_2210',
        reach: '4,300 views',
      },
      {
        url: 'https://talk.test/money/held-payment-text',
        platform: 'Talk',
        author: 'thrifty88',
        reach: '61 replies',
      },
    ],
  },
  {
    module: 'messaging',
    issue: 'kit-advertised',
    title: 'Phishing kit for the bank advertised in a channel',
    magnitude: 'medium',
    tags: 'phishing',
    description: 'The seller says that the kit relays one-time codes, and shows it working.',
    shared: {
      platform: 'Chatter',
      channel: 'kits-and-panels',
      author: 'panel_dealer',
      members: '2,140',
    },
    findings: each('5512 5590', (id) => ({
      url: `https://chatter.test/kits-and-panels/${id}`,
      message_id: id,
    })),
  },
  {
    module: 'marketplaces',
    issue: 'accounts-for-sale',
    title: 'Customer logins offered by balance',
    magnitude: 'medium',
    tags: 'account-takeover',
    description: 'The listing offers 40 online banking logins, each with access to its mailbox.',
    findings: [
      {
        url: 'https://night-bazaar.test/item/30417',
        market: 'Night Bazaar',
        listing: '30417',
        seller: 'logs4less',
        price: '$35 each',
      },
    ],
  },
  {
    module: 'api-platforms',
    issue: 'token-in-collection',
    title: 'Bearer token in a public API collection',
    magnitude: 'medium',
    tags: 'secret',
    description: "An integrator's shared collection holds a token for the payments sandbox.",
    shared: {
      platform: 'Requests Hub',
      collection: 'Example Bank payments',
      author: 'integrator-dev',
    },
    findings: [
      {
        url: 'https://requests-hub.test/c/example-bank-payments',
        endpoint: 'POST /v1/payments',
        secret_type: 'Bearer token',
        secret: 'sample-token-7f3a91c2',
      },
    ],
  },
  {
    module: 'leaked-documents',
    issue: 'internal-document',
    title: 'Branch security manual on a document site',
    magnitude: 'low',
    tags: 'exposure',
    description: "Last year's edition, with the opening procedure and the alarm company's number.",
    findings: [
      {
        url: 'https://docshare.test/d/881204',
        file: 'branch-security-manual.pdf',
        platform: 'DocShare',
        classification: 'Internal',
        size: '2.4 MB',
      },
    ],
  },
  {
    module: 'card-leaks',
    issue: 'cards-for-sale',
    title: 'Debit cards in a new batch',
    magnitude: 'high',
    tags: 'carding',
    description: 'The batch is advertised as taken from one online shop. Reissue the cards.',
    shared: {
      url: 'https://card-corner.test/batch/spring-mix',
      bin: '999901',
      card_type: 'Debit',
      bank: 'Example Bank',
      country: 'United Kingdom',
      batch: 'SPRING-MIX',
      market: 'Card Corner',
      price: '$12',
    },
    findings: each('0417 2286 7730 9054', (last_four) => ({ last_four, card_expiry: '08/31' })),
  },
  {
    module: 'stealer-logs',
    issue: 'infected-computer',
    title: 'Branch laptop in a stealer log',
    magnitude: 'high',
    tags: 'malware;credentials',
    description:
      'The log holds a live session. End its sessions, reset the accounts and rebuild the laptop.',
    shared: {
      computer: 'BRANCH07-LT12',
      malware: 'Magpie',
      os: 'Windows 11 Pro',
      country: 'Ireland',
      victim_ip: '203.0.113.74',
      infected_at: '-6d',
      size: '1.8 MB',
      raw_data: STEALER_LOG,
    },
    findings: [
      {
        url: `https://${own('sso')}/login`,
        account: account('branch-07'),
        password: 'sample-Counter-07',
        cookies: 'session=sample-4be1d0; Path=/; Secure',
        credential_status: 'working',
      },
      {
        url: `https://${own('vpn')}/`,
        account: account('branch-07-vpn'),
        password: 'sample-Tunnel-22',
      },
    ],
  },
  {
    module: 'stealer-logs',
    issue: 'infected-computer',
    title: "Contractor's computer in a stealer log",
    magnitude: 'medium',
    tags: 'malware;credentials',
    description: 'A personal computer that had the supplier portal saved in its browser.',
    shared: {
      computer: 'DESKTOP-4QK2',
      malware: 'Jackdaw',
      os: 'Windows 10 Home',
      country: 'Portugal',
      victim_ip: '198.51.100.23',
      infected_at: '-40d',
      size: '640 KB',
    },
    findings: [
      {
        url: `https://${own('partners')}/`,
        account: 'billing@contractor.example',
        password: 'sample-Invoice-9',
        credential_status: 'invalid',
      },
    ],
  },
  {
    module: 'credentials',
    issue: 'combo-list',
    title: 'Staff accounts in a password list',
    magnitude: 'medium',
    tags: 'credentials',
    description:
      'The address appears with a password in a list shared on a forum. Reset it, and review sign-ins.',
    shared: {
      host: own('sso'),
      leak: 'Autumn combo list',
      leaked_at: '-12d',
      password_type: 'Plain text',
    },
    findings: Object.entries({
      'chief-executive': 'contains-vip-email',
      payroll: 'working',
      helpdesk: 'invalid',
      'branch-07': 'not-validated',
      'cards-ops': 'not-validated',
      audit: 'url-not-accessible',
      procurement: 'unprocessable',
    }).map(([name, credential_status], at) => ({
      account: account(name),
      password: `sample-Ledger-${at}`,
      credential_status,
    })),
  },
  {
    module: 'code-repositories',
    issue: 'cloud-key',
    title: 'Cloud access key in a public repository',
    magnitude: 'high',
    tags: 'secret',
    description:
      "A contractor's deployment script holds a live key. Revoke it first, then ask for the removal.",
    shared: {
      repository: 'contractor/bank-deploy',
      commit: '9c41e7b',
      author: 'contractor',
      secret_type: 'Cloud access key',
    },
    findings: [
      {
        url: 'https://code.test/contractor/bank-deploy/blob/main/deploy.sh',
        file: 'deploy.sh',
        line: '14',
        secret: 'sample-key-Q81ZK4',
      },
    ],
  },
  {
    module: 'dark-web',
    issue: 'access-for-sale',
    title: 'VPN access offered for sale',
    magnitude: 'high',
    tags: 'access-broker',
    description: "The post names the bank's region and revenue, and shows the VPN's sign-in page.",
    findings: [
      {
        host: own('vpn'),
        forum: 'Backroom',
        post: '88213',
        author: 'door_opener',
        language: 'English',
        price: '$4,000',
      },
    ],
  },
];
