import { EVENT_COMMANDS } from '../events/commands.ts';
import { WINDOW_COMMANDS } from '../host/commands.ts';
import { INCIDENT_COMMANDS } from '../incidents/commands.ts';
import { RULE_COMMANDS } from '../rules/commands.ts';
import type { Command } from './command.ts';

/** The one source of the native menus, the palette, the shortcuts and their help. */
export const COMMANDS = {
  importFile: { label: 'Import a file…', section: 'File', keys: 'mod+i' },
  downloadPdf: { label: 'Download the list as PDF', section: 'File' },
  downloadExcel: { label: 'Download the list as Excel', section: 'File' },
  showDownloads: { label: 'Show downloads', section: 'File', keys: 'mod+shift+y' },
  newWindow: { label: 'New window', section: 'File', keys: 'mod+shift+n' },
  switchOrganisation: { label: 'Switch organisation…', section: 'File', keys: 'mod+shift+o' },
  goToSettings: { label: 'Settings', section: 'File', keys: 'mod+,' },
  goToProviderConsole: { label: 'Provider console', section: 'File' },
  signOut: { label: 'Log out', section: 'File' },

  showPalette: { label: 'Search or run a command', section: 'Go', keys: 'mod+k' },
  searchByVoice: { label: 'Search by voice…', section: 'Go', keys: 'mod+shift+f' },
  goToOverview: { label: 'Go to Overview', section: 'Go', keys: 'alt+0' },
  goToIncidents: { label: 'Go to Incidents', section: 'Go', keys: 'alt+1' },
  goToEvents: { label: 'Go to Events', section: 'Go', keys: 'alt+2' },
  goToAssets: { label: 'Go to Assets', section: 'Go', keys: 'alt+3' },
  goToImports: { label: 'Go to Imports', section: 'Go', keys: 'alt+4' },
  goToRules: { label: 'Go to Alert rules', section: 'Go', keys: 'alt+5' },
  goToCapabilities: { label: 'Go to All Capabilities', section: 'Go' },
  toggleFavourite: { label: 'Add to Favorites', section: 'Go', keys: 'mod+d' },
  goBack: { label: 'Back', section: 'Go', keys: 'mod+[' },
  goForward: { label: 'Forward', section: 'Go', keys: 'mod+]' },

  nextRow: { label: 'Next row', section: 'List', keys: 'j' },
  previousRow: { label: 'Previous row', section: 'List', keys: 'k' },
  selectRow: { label: 'Select or unselect the row', section: 'List', keys: 'x' },
  openRow: { label: 'Open beside the list', section: 'List', keys: 'enter' },
  openRowInWindow: { label: 'Open in a window', section: 'List', keys: 'shift+enter' },
  closeDetail: { label: 'Close the open record', section: 'List', keys: 'esc' },
  copyRows: { label: 'Copy rows as TSV', section: 'List', keys: 'y' },
  nextPage: { label: 'Next page', section: 'List', keys: ']' },
  previousPage: { label: 'Previous page', section: 'List', keys: '[' },
  search: { label: 'Search the list', section: 'List', keys: '/' },
  applySavedFilter: { label: 'Apply a saved filter…', section: 'List', keys: 'g' },
  saveFilter: { label: 'Save this filter…', section: 'List' },

  addAsset: { label: 'Add an asset', section: 'List' },
  acceptAssets: { label: 'Accept the discovered names', section: 'List', keys: 'shift+a' },
  dismissAssets: { label: 'Dismiss the discovered names', section: 'List', keys: 'shift+d' },

  markOurs: { label: 'The lookalike is ours', section: 'List', keys: 'o' },
  markUnrelated: { label: 'The lookalike is unrelated', section: 'List', keys: 'u' },
  markWatched: { label: 'Watch the lookalike', section: 'List', keys: 'w' },
  markRaised: { label: 'Make an event of the lookalike', section: 'List', keys: 'e' },
  reportPhishing: { label: 'Report phishing…', section: 'File' },

  ...WINDOW_COMMANDS,
  ...INCIDENT_COMMANDS,
  ...EVENT_COMMANDS,
  ...RULE_COMMANDS,

  summarise: { label: 'Summarise with AI', section: 'List' },

  showKnowledgeBase: { label: 'Knowledge base', section: 'Help', keys: 'f1' },
  showKeys: { label: 'Keyboard shortcuts', section: 'Help', keys: '?' },
  showReleaseNotes: { label: 'Release notes', section: 'Help' },
  showCookiePreferences: { label: 'Cookie preferences…', section: 'Help', browserOnly: true },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof COMMANDS;

const isCommandId = (id: string): id is CommandId => id in COMMANDS;

export const COMMAND_LIST: (Command & { id: CommandId })[] = Object.keys(COMMANDS)
  .filter(isCommandId)
  .map((id) => ({ id, ...COMMANDS[id] }));

export const SECTIONS = [...new Set(COMMAND_LIST.map(({ section }) => section))];
