import { Tab, Tabs } from '@blueprintjs/core';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router';

interface PaneTab {
  id: string;
  title: string;
  panel: ReactElement;
}

/** An open record's tabs. The route holds the choice, so it lasts from one record to the next. */
export function PaneTabs({ id, tabs }: { id: string; tabs: (PaneTab | false)[] }): ReactNode {
  const [params, setParams] = useSearchParams();
  const offered = tabs.filter((tab) => tab !== false);
  const selected = offered.find((tab) => tab.id === params.get('tab')) ?? offered[0];
  return (
    <Tabs
      id={id}
      animate={false}
      renderActiveTabPanelOnly
      selectedTabId={selected?.id}
      onChange={(tab) => {
        if (tab === selected?.id) return;
        const next = { ...Object.fromEntries(params), tab: String(tab) };
        setParams(next, { replace: true, flushSync: true });
      }}
    >
      {offered.map((tab) => (
        <Tab key={tab.id} {...tab} />
      ))}
    </Tabs>
  );
}
