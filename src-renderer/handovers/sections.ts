import { z } from 'zod';

export const SectionKey = z.enum(['new', 'changed', 'unassigned', 'due', 'waiting', 'mine']);
export type SectionKey = z.output<typeof SectionKey>;

interface Section {
  name: string;
  meaning: string;
  query: (since: string) => string;
}

export const SECTIONS: Record<SectionKey, Section> = {
  new: { name: 'New', meaning: 'Opened since then', query: (since) => `created:>=${since}` },
  changed: {
    name: 'Changed',
    meaning: 'Opened before, and changed or closed since then',
    query: (since) => `updated:>${since} created:<${since}`,
  },
  unassigned: {
    name: 'Unassigned',
    meaning: 'Not closed, and with nobody',
    query: () => '-status:closed assignee:none',
  },
  due: {
    name: 'Due',
    meaning: 'Not closed, and past an SLA deadline or within 12 hours of one',
    query: () => '-status:closed (is:breached OR due:<+12h)',
  },
  waiting: { name: 'Waiting', meaning: 'Put aside until a time', query: () => 'is:waiting' },
  mine: {
    name: 'Mine',
    meaning: 'Not closed, and assigned to you',
    query: () => '-status:closed assignee:me',
  },
};
