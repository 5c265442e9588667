import type { Command } from '../commands/command.ts';

export const INCIDENT_COMMANDS = {
  assign: { label: 'Assign…', section: 'Incident', keys: 'a' },
  assignToMe: { label: 'Assign to me', section: 'Incident', keys: 'm' },
  setStatus: { label: 'Set status…', section: 'Incident', keys: 's' },
  setPriority: { label: 'Set priority…', section: 'Incident', keys: 'p' },
  comment: { label: 'Comment', section: 'Incident', keys: 'c' },
} as const satisfies Record<string, Command>;
