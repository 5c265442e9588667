import type { Command } from '../commands/command.ts';

export const INCIDENT_COMMANDS = {
  selectDown: { label: 'Select down to the next row', section: 'List', keys: 'shift+j' },
  selectUp: { label: 'Select up to the previous row', section: 'List', keys: 'shift+k' },
  selectPage: { label: 'Select the page', section: 'List', keys: 'shift+x' },
  selectAll: { label: 'Select everything that matches', section: 'List', keys: '*' },
  clearSelection: { label: 'Clear the selection', section: 'List', keys: 'esc' },
  undoBulkEdit: { label: 'Undo the bulk edit', section: 'List', keys: 'z' },
  assign: { label: 'Assign…', section: 'Incident', keys: 'a' },
  assignToMe: { label: 'Assign to me', section: 'Incident', keys: 'm' },
  setStatus: { label: 'Set status…', section: 'Incident', keys: 's' },
  setPriority: { label: 'Set priority…', section: 'Incident', keys: 'p' },
  comment: { label: 'Comment', section: 'Incident', keys: 'c' },
  editTags: { label: 'Tag…', section: 'Incident', keys: 't' },
  wait: { label: 'Wait until…', section: 'Incident', keys: 'w' },
  moreActions: { label: 'More actions…', section: 'Incident', keys: '.' },
  merge: { label: 'Merge the selection…', section: 'Incident', keys: 'shift+m' },
  uploadValidations: { label: 'Set validations from a file…', section: 'Incident' },
} as const satisfies Record<string, Command>;
