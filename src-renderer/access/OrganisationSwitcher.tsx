import '../forms/forms.css';
import { Button, Classes, MenuItem } from '@blueprintjs/core';
import { Omnibar } from '@blueprintjs/select';
import { useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Reachable } from '../../src-shared/organisations/calls.ts';
import { count } from '../../src-shared/text/count.ts';
import { runCommand, useCommand } from '../commands/dispatch.ts';
import { apiFor, callQuery, useCall } from '../data/calls.ts';
import { Avatar } from '../pictures/Avatar.tsx';
import { useOrganisation } from '../session/current.ts';
import { tellHost, toastError } from '../shell/toasts.ts';

const SHOWN = 50;

function useHasChoice(): boolean {
  const reachable = useQuery(
    callQuery(undefined, 'listReachableOrganisations', { query: { limit: 1 } }),
  );
  return (reachable.data?.total ?? 0) > 1;
}

/** Opens the switcher from a page, for a user who has somewhere to switch to. */
export const SwitchButton = (): ReactNode =>
  useHasChoice() && (
    <Button
      icon="office"
      text="Switch organisation…"
      onClick={() => runCommand('switchOrganisation')}
    />
  );

export function OrganisationSwitcher(): ReactNode {
  const { name, logo_url } = useOrganisation().organization;
  const [isOpen, setOpen] = useState(false);
  const hasChoice = useHasChoice();
  useCommand('switchOrganisation', () => setOpen(true), hasChoice);
  const logo = logo_url ? <Avatar square url={logo_url} name={name} /> : null;
  if (!hasChoice)
    return (
      <strong className="organisation">
        {logo} {name}
      </strong>
    );
  return (
    <>
      <Button
        className="organisation"
        variant="minimal"
        size="small"
        icon={logo}
        endIcon="caret-down"
        ellipsizeText
        title="Switch organisation"
        text={<strong>{name}</strong>}
        onClick={() => setOpen(true)}
      />
      {isOpen && <Chooser onClose={() => setOpen(false)} />}
    </>
  );
}

/** A list stays the same list in the other organisation. A record of this one is not there. */
const pageToKeep = (pathname: string): string =>
  /\/[\da-f-]{36}$/.test(pathname) ? '/overview' : pathname;

function Chooser({ onClose }: { onClose: () => void }): ReactNode {
  const current = useOrganisation().org_id;
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const [search, setSearch] = useState('');
  const query = useCall(
    'listReachableOrganisations',
    { query: { search, limit: SHOWN } },
    { keepPrevious: true },
  );
  const { items = [], total = 0 } = query.data ?? {};

  /** Enter can come before the answer to what was typed, and must not open another customer. */
  function takeEarlyEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    if (query.data && !query.isPlaceholderData) return;
    event.stopPropagation();

    apiFor(undefined)('listReachableOrganisations', { query: { search, limit: 1 } })
      .then(({ items: [first] }) => first && choose(first, event.shiftKey))
      .catch((error: unknown) => toastError('Could not switch', error));
  }

  async function choose(target: Reachable, inNewWindow: boolean): Promise<void> {
    onClose();
    const route = `${pageToKeep(pathname)}?org=${target.id}`;
    if (inNewWindow) return tellHost('openWindow', { route });
    await navigate(route);
    // The next window opens where the user was last. This one has already moved, whatever happens.
    await apiFor(undefined)('setDefaultOrganisation', { body: { org: target.id } });
  }

  const more = total - items.length;
  return (
    <Omnibar<Reachable>
      isOpen
      items={items}
      itemsEqual="id"
      query={search}
      onQueryChange={setSearch}
      inputProps={{
        placeholder: 'Switch organisation',
        'aria-label': 'Switch organisation',
        onKeyDown: takeEarlyEnter,
      }}
      // Drawn at once and in place, or it would lose the first letters typed after its key.
      overlayProps={{
        shouldReturnFocusOnClose: false,
        usePortal: false,
        lazy: false,
        autoFocus: false,
      }}
      itemListRenderer={({ renderItem, itemsParentRef, menuProps }) => (
        <>
          <ul
            {...menuProps}
            role="listbox"
            aria-label="Organisations"
            ref={itemsParentRef}
            className={Classes.MENU}
          >
            {items.map(renderItem)}
          </ul>
          <p className="switcher-hint muted">
            {query.error?.message ?? (query.data && total === 0 && 'No organisation matches. ')}
            {more > 0 && `Type to search ${count(more, 'other')}. `}
            Enter switches this window, and Shift+Enter opens another.
          </p>
        </>
      )}
      itemRenderer={(item, { handleClick, modifiers, ref, id }) => (
        <MenuItem
          key={item.id}
          id={id}
          ref={ref}
          roleStructure="listoption"
          selected={item.id === current}
          icon={item.parent_name ? 'nest' : 'office'}
          text={item.name}
          label={item.status === 'mssp' ? 'MSSP' : (item.parent_name ?? '')}
          active={modifiers.active}
          onClick={handleClick}
        />
      )}
      onClose={onClose}
      onItemSelect={(item, event) => {
        const inNewWindow = event !== undefined && 'shiftKey' in event && event.shiftKey === true;
        choose(item, inNewWindow).catch(console.error);
      }}
    />
  );
}
