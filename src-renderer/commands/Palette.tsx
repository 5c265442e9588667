import { Classes, KeyComboTag, MenuItem } from '@blueprintjs/core';
import { Omnibar } from '@blueprintjs/select';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { allows } from '../../src-shared/access/rights.ts';
import { COMMAND_LIST } from '../../src-shared/commands/registry.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { type Indicator, indicatorsIn, listPath } from '../../src-shared/related/indicator.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { apiFor } from '../data/calls.ts';
import { usePages } from '../overview/pages.ts';
import { useOrganisation } from '../session/current.ts';
import { isAvailable, labelOf, runCommand, useCommand } from './dispatch.ts';

interface Entry {
  id: string;
  label: string;
  keys?: string | undefined;
  run: () => void;
}

export function Palette(): ReactNode {
  const [commands, setCommands] = useState<Entry[] | null>(null);
  const navigate = useNavigate();
  const pages = usePages().filter(({ command }) => !command);
  const { rights, org_id } = useOrganisation();
  useCommand('showPalette', () => {
    const available = COMMAND_LIST.filter(({ id }) => id !== 'showPalette' && isAvailable(id));
    setCommands([
      ...available.map((command) => ({
        ...command,
        label: labelOf(command.id),
        run: () => runCommand(command.id),
      })),
      ...pages.map(({ key, within, name, path }) => ({
        id: key,
        label: within ? `${within}: ${name}` : `Go to ${name}`,
        run: () => void navigate(path),
      })),
    ]);
  });
  if (!commands) return null;

  const lists = (['incidents', 'events'] as const).filter((list) => allows(rights, read(list)));

  async function openIncident(query: string): Promise<void> {
    const found = await apiFor(org_id)('listIncidents', { body: { query } }).catch(() => null);
    const id = found?.items[0]?.incident_id;
    await navigate(listPath('incidents', query) + (id ? `&open=${id}` : ''));
  }

  const entriesOf = ({ kind, value, query }: Indicator): Entry[] =>
    kind === 'incident'
      ? [{ id: value, label: `Open ${value}`, run: () => void openIncident(query) }]
      : lists.map((list) => ({
          id: `${list} ${query}`,
          label: `Find ${list} with the ${kind} ${displayEvidence(value)}`,
          run: () => void navigate(listPath(list, query)),
        }));

  function entriesFor(query: string, all: Entry[]): Entry[] {
    const q = query.trim();
    if (!q) return all;
    const indicators = indicatorsIn(q).flatMap(entriesOf);
    const searches = lists.map((list) => ({
      id: `search ${list}`,
      label: `Search ${list} for “${displayEvidence(q)}”`,
      run: () => void navigate(listPath(list, q)),
    }));
    return [
      ...indicators,
      ...all.filter(({ label }) => fold(label).includes(fold(q))),
      ...searches,
    ];
  }

  return (
    <Omnibar<Entry>
      isOpen
      items={commands}
      itemsEqual="id"
      itemListPredicate={entriesFor}
      inputProps={{
        placeholder: 'Search or run a command',
        'aria-label': 'Search or run a command',
      }}
      // Otherwise it mounts a moment later, and the first letters typed are lost.
      overlayProps={{
        shouldReturnFocusOnClose: false,
        usePortal: false,
        lazy: false,
        autoFocus: false,
      }}
      itemListRenderer={({ filteredItems, renderItem, itemsParentRef, menuProps }) => (
        <ul
          {...menuProps}
          role="listbox"
          aria-label="Commands"
          ref={itemsParentRef}
          className={Classes.MENU}
        >
          {filteredItems.map(renderItem)}
        </ul>
      )}
      itemRenderer={({ id: key, label, keys }, { handleClick, modifiers, ref, id }) => (
        <MenuItem
          key={key}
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
