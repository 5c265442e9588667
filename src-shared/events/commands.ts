import type { Command } from '../commands/command.ts';

export const EVENT_COMMANDS = {} as const satisfies Record<string, Command>;
