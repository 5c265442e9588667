import type { Command } from '../commands/command.ts';

export const WINDOW_COMMANDS = {} as const satisfies Record<string, Command>;
