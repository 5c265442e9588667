import { KeyComboTag, MenuItem } from '@blueprintjs/core';
import { Omnibar } from '@blueprintjs/select';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { COMMAND_LIST } from '../../src-shared/commands/registry.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { SETTINGS_GROUPS } from '../settings/page.ts';
import { useSettingsPages } from '../settings/pages.ts';
import { isAvailable, runCommand, useCommand } from './dispatch.ts';

interface Entry {
  label: string;
  keys?: string | undefined;
  run: () => void;
}

export function Palette(): ReactNode {
  const [commands, setCommands] = useState<Entry[] | null>(null);
  const navigate = useNavigate();
  const pages = useSettingsPages();
  useCommand('showPalette', () => {
    const available = COMMAND_LIST.filter(({ id }) => id !== 'showPalette' && isAvailable(id));
    setCommands([
      ...available.map((command) => ({ ...command, run: () => runCommand(command.id) })),
      ...pages.map(({ group, title, path }) => ({
        label: `${SETTINGS_GROUPS[group]}: ${title}`,
        run: () => void navigate(path),
      })),
    ]);
  });
  if (!commands) return null;

  function entriesFor(query: string, all: Entry[]): Entry[] {
    const q = query.trim();
    const searches = (['incidents', 'events'] as const).map((list) => ({
      label: `Search ${list} for “${q}”`,
      run: () => void navigate(`/${list}?${new URLSearchParams({ q, status: 'all' }).toString()}`),
    }));
    return q ? [...all.filter(({ label }) => fold(label).includes(fold(q))), ...searches] : all;
  }

  return (
    <Omnibar<Entry>
      isOpen
      items={commands}
      itemsEqual="label"
      itemListPredicate={entriesFor}
      initialContent={undefined}
      inputProps={{
        placeholder: 'Search or run a command',
        'aria-label': 'Search or run a command',
      }}
      overlayProps={{ shouldReturnFocusOnClose: false }}
      itemRenderer={({ label, keys }, { handleClick, modifiers, ref, id }) => (
        <MenuItem
          key={label}
          id={id}
          ref={ref}
          roleStructure="listoption"
          text={label}
          active={modifiers.active}
          labelElement={keys && <KeyComboTag combo={keys} minimal />}
          onClick={handleClick}
        />
      )}
      onClose={() => setCommands(null)}
      onItemSelect={({ run }) => {
        setCommands(null);
        // The palette holds the focus until it has gone.
        setTimeout(run);
      }}
    />
  );
}
