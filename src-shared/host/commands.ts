import type { Command } from '../commands/command.ts';

export const WINDOW_COMMANDS = {
  openFollower: { label: 'Follow the cursor in a window', section: 'List', keys: 'f' },
  openPageInWindow: {
    label: 'Give this page a new window',
    section: 'File',
    keys: 'mod+shift+enter',
  },
  copyAppLink: { label: 'Copy an app link to this page', section: 'File' },
  showNotifications: { label: 'Show notifications', section: 'File', keys: 'mod+shift+b' },
  showOutbox: { label: 'Show unsent changes', section: 'File' },
} as const satisfies Record<string, Command>;
