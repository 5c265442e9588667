import { useEffect, useEffectEvent } from 'react';
import { flushSync } from 'react-dom';
import { COMMAND_LIST, type CommandId, COMMANDS } from '../../src-shared/commands/registry.ts';
import { bridge } from '../host/bridge.ts';

interface Handler {
  run: () => void;
  label: string | undefined;
}

/** For each command, the handlers on screen. The one mounted last has it. */
const handlers = new Map<CommandId, Handler[]>();

export const isAvailable = (id: CommandId): boolean => Boolean(handlers.get(id)?.length);

export const runCommand = (id: CommandId): void => handlers.get(id)?.at(-1)?.run();

export const labelOf = (id: CommandId): string =>
  handlers.get(id)?.at(-1)?.label ?? COMMANDS[id].label;

let menuTimer: ReturnType<typeof setTimeout> | undefined;

/** Tells the native menus what this window can do, once a page's commands have all come and gone. */
function updateMenus(): void {
  if (!window.picket) return;
  clearTimeout(menuTimer);
  menuTimer = setTimeout(() => {
    const available = COMMAND_LIST.filter(({ id }) => isAvailable(id));
    void bridge.invoke(
      'offerCommands',
      Object.fromEntries(available.map(({ id }) => [id, labelOf(id)])),
    );
  }, 100);
}

/** Offers a command for as long as the component is mounted and it is enabled. */
export function useCommand(
  id: CommandId,
  handler: () => void,
  enabled = true,
  label?: string,
): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    if (!enabled) return undefined;
    const entry = { run: () => handle(), label };
    handlers.set(id, [...(handlers.get(id) ?? []), entry]);
    updateMenus();
    return () => {
      handlers.set(id, handlers.get(id)?.filter((it) => it !== entry) ?? []);
      updateMenus();
    };
  }, [id, enabled, label]);
}

const ALIASES: Partial<Record<string, string>> = { escape: 'esc', arrowdown: 'j', arrowup: 'k' };

/** By the character typed, so that `?` and `/` work on any keyboard layout. */
function comboOf(event: KeyboardEvent): string {
  // AltGr, which many layouts need for brackets, reports itself as Ctrl and Alt together.
  const isAltGraph = event.getModifierState('AltGraph');
  const digit = event.altKey && !isAltGraph ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
  const key = digit ?? event.key.toLowerCase();
  const modifiers = [
    (event.ctrlKey || event.metaKey) && !isAltGraph && 'mod',
    event.altKey && !isAltGraph && /^\w+$/.test(key) && 'alt',
    event.shiftKey && /^[a-z]+$/.test(key) && 'shift',
  ];
  return [...modifiers, ALIASES[key] ?? key].filter(Boolean).join('+');
}

function isMeantForControl({ target }: KeyboardEvent, combo: string): boolean {
  if (!(target instanceof Element)) return false;
  if (document.querySelector('.bp6-dialog, .bp6-omnibar') || target.closest('.bp6-popover'))
    return true;
  if (/^(mod|alt)\+/.test(combo)) return false;
  const isTyping = target.closest('textarea, select, input:not([type=checkbox])');
  return Boolean(isTyping ?? (combo === 'enter' && target.closest('a, button, summary')));
}

export function listenForCommands(): void {
  updateMenus();
  bridge.subscribe((notice) => notice.type === 'command' && runCommand(notice.id));
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || !event.key) return;
    const combo = comboOf(event);
    const command = COMMAND_LIST.find(({ id, keys }) => keys === combo && isAvailable(id));
    if (!command || isMeantForControl(event, combo)) return;
    event.preventDefault();
    // What a key opens must be there, and have the focus, before the next key arrives.
    flushSync(() => runCommand(command.id));
  });
}
