import type { ReleaseNote } from '../../src-shared/shell/calls.ts';

const bullets = (list: string): string[] =>
  list
    .split(/^ *- /m)
    .slice(1)
    .map((item) => item.trim().replace(/\s+/g, ' '));

/** Newest first. The first is always this package's own version. */
export const RELEASE_NOTES: ReleaseNote[] = [
  {
    version: '0.1.0',
    summary: 'The first release: import findings, triage them alone or as a team, and report.',
    sections: [
      {
        title: 'Triage',
        items: bullets(`
          - Drop a scanner’s report or a spreadsheet on any window, or have Picket watch a folder.
            You see how it was understood before anything is stored, and importing it twice changes
            nothing.
          - Findings are matched to your assets and grouped into incidents, which you assign,
            prioritise, discuss and close from the keyboard. Press ? for the keys.
          - The overview counts open incidents by priority, assignee and module, and each figure
            opens its list.
          - Alert rules have thresholds, versions and a false-positive rate, and are tested on past
            events as you write them. Suppress known noise with a reason and an expiry.
          - Each module has its own page of events. Passwords and other secrets are sealed, and
            revealing one is logged.
          - One query language filters every list, and can be saved and linked. Change everything
            that matches in one step, and undo it.
          - Comments take Markdown, mentions and files, and can be kept from the customer.
          - SLA clocks keep business hours and escalate. An MSSP works one queue for all its
            customers, and hands it over at the end of a shift.
          - When the server cannot be reached, what you have loaded stays readable and your edits
            wait for it.
          - Save any list as PDF, Excel or CSV, now or on a schedule.
          - Executive reports are slides to present, publish or edit in PowerPoint. An MSSP drafts
            every customer’s month in one job.
        `),
      },
      {
        title: 'Attack surface and brand',
        items: bullets(`
          - Give the set-up guide a domain, and Picket finds its hosts and checks their DNS,
            certificates, ports and sites. A rescan closes what has been fixed.
          - The inventory holds fifteen kinds of asset, with a map of how they connect.
          - Vendors and peers get a score in which each lost point leads to a finding. A vendor
            answers, and asks for a rescan, in its own portal.
          - Lookalike domains are found in certificate logs, lists and misspellings of your own.
            Paste a phishing URL, or drop the reported mail, and its takedown is drafted.
          - A takedown keeps the evidence, drafts the notices for you to approve, and watches the
            site until it stays offline.
          - Threat feeds, KEV and STIX are matched against your assets and vendors, and what names
            you becomes an event.
          - Ask your provider to purchase leaked cards and logs, with approval and a log of each
            step.
          - Coverage says when a source has failed or gone silent, so that it does not pass for a
            quiet day.
        `),
      },
      {
        title: 'Dashboards and risk',
        items: bullets(`
          - The Executive Dashboard puts incidents, the attack surface, vendors, analysts, the
            licence and intelligence on one page. Each count opens its rows.
          - Lay out dashboards of your own from queries and charts, and share them.
          - Nexus estimates what the open incidents may cost in a year, and which to close first.
        `),
      },
      {
        title: 'Organisations and people',
        items: bullets(`
          - One server holds many customers, with subgroups, MSSPs and partner views. Each window
            keeps its own organisation, so two can be open side by side.
          - Invite members by e-mail or by a link, and set what each may see and change, down to a
            single module.
          - Sign in with a password and a second factor, or through your identity provider by OIDC
            or SAML. Scripts use scoped API tokens.
        `),
      },
      {
        title: 'The workstation',
        items: bullets(`
          - Star a page to keep it at the top of the navigation. All Capabilities lists every page,
            and Ctrl+K goes to any of them.
          - Times follow the zone in your profile. F1 opens the manual.
          - With an AI endpoint of your choice, summarise an incident or search by voice. Other
            agents reach Picket through the A2A Hub.
          - The desktop app keeps a local workspace running from the tray, can start at login, and
            switches between that workspace and your team servers.
        `),
      },
      {
        title: 'For those who run a server',
        items: bullets(`
          - The provider console sets each customer's licence, quotas, region and feature flags.
          - Portal configuration renames, regroups, reorders and hides the navigation.
          - A team server runs on PostgreSQL, with any number of API and worker processes.
          - A local workspace backs itself up daily, and can move into a team server with all its
            history.
        `),
      },
    ],
  },
];
