import './portal.css';
import { Button, Tab, TabPanel, Tabs, Tag } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { PORTAL_ROOT, type PortalEntry, PortalKind } from '../../src-shared/portal/entry.ts';
import { useWrite } from '../data/calls.ts';
import { NotLoaded } from '../shell/States.tsx';
import { toastError } from '../shell/toasts.ts';
import { AddEntry, EditEntry } from './EntryForm.tsx';
import { MoveButtons } from './MoveButtons.tsx';
import { usePortalQuery } from './portal.ts';

const Kind = PortalKind.exclude(['portal']);
/** In the route, for the entry that is being added. Added keys have a prefix, so none is this. */
const NEW = 'new';

function inOrder(entries: PortalEntry[], key: string): PortalEntry[] {
  const entry = entries.find((it) => it.menu_key === key);
  return entry ? [entry, ...entry.children.flatMap((child) => inOrder(entries, child))] : [];
}

export function PortalPage(): ReactNode {
  const query = usePortalQuery();
  const edit = useWrite('editPortalEntry');
  const [params, setParams] = useSearchParams();

  const kind = Kind.catch('application').parse(params.get('tab'));
  if (!query.data) return <NotLoaded query={query} what="the portal's configuration" />;

  const entries = inOrder(query.data.entries, PORTAL_ROOT);
  const listed = entries.filter((it) => it.kind === kind);
  const open =
    params.get('open') === NEW
      ? undefined
      : (listed.find((it) => it.menu_key === params.get('open')) ?? listed[0]);

  function show(view: { tab?: string; open?: string }): void {
    setParams({ ...Object.fromEntries(params), ...view }, { replace: !view.tab, flushSync: true });
  }
  function order({ menu_key, revision }: PortalEntry, children: string[]): void {
    edit.mutate(
      { params: { menu_key }, body: { revision, children } },
      { onError: (error) => toastError('Could not move it', error) },
    );
  }

  return (
    <div className="column">
      <div className="toolbar portal-bar">
        <h1>Portal configuration</h1>
        <Tabs
          id="portal"
          animate={false}
          selectedTabId={kind}
          onChange={(tab) => show({ tab: String(tab), open: '' })}
        >
          <Tab id="application" title="Configure application" />
          <Tab id="module" title="Module" />
          <Tab id="menu" title="Menu" />
        </Tabs>
        <Button
          className="toolbar-end"
          size="small"
          icon="plus"
          text={`Add ${kind}`}
          onClick={() => show({ open: NEW })}
        />
      </div>
      <TabPanel
        className="portal"
        parentId="portal"
        id={kind}
        selectedTabId={kind}
        panel={
          <>
            <ul className="portal-list" aria-label={`${kind}s`}>
              {listed.map((entry) => {
                const parent = entries.find((it) => it.menu_key === entry.parent);
                return (
                  <li key={entry.menu_key} className="row" aria-current={entry === open}>
                    <button
                      type="button"
                      className="row grow"
                      onClick={() => entry === open || show({ open: entry.menu_key })}
                    >
                      <span className="portal-name">{entry.name}</span>
                      {kind !== 'application' && (
                        <span className="muted portal-parent">{parent?.short_name}</span>
                      )}
                      {!entry.visible && <Tag minimal>Hidden</Tag>}
                    </button>
                    {parent && (
                      <MoveButtons
                        name={entry.name}
                        item={entry.menu_key}
                        among={parent.children}
                        onMove={(children) =>
                          edit.isPending || query.isFetching || order(parent, children)
                        }
                      />
                    )}
                  </li>
                );
              })}
            </ul>
            <section
              className="portal-form"
              aria-label={open ? `Configure ${open.name}` : `New ${kind}`}
            >
              {open ? (
                <EditEntry key={open.menu_key} {...{ kind, entries }} entry={open} />
              ) : (
                <AddEntry
                  key={kind}
                  {...{ kind, entries }}
                  onAdded={(key) => show({ open: key })}
                />
              )}
            </section>
          </>
        }
      />
    </div>
  );
}
