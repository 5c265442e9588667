import '../src-shared/host/no-eval.ts';
import '@blueprintjs/core/lib/css/blueprint.css';
import '@blueprintjs/select/lib/css/blueprint-select.css';
import '@blueprintjs/table/lib/css/table.css';
import './shell/base.css';
import { FocusStyleManager, HotkeysProvider } from '@blueprintjs/core';
import { Icons, IconSize } from '@blueprintjs/icons';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { AFTER_A_CRASH } from '../src-shared/host/desktop.ts';
import { listenForCommands } from './commands/dispatch.ts';
import { keepDataFresh } from './data/freshness.ts';
import { queryClient } from './data/query-client.ts';
import { followHost } from './host/state.ts';
import { followDrafts } from './incidents/drafts.ts';
import { showBrowserAlerts } from './notifications/alerts.ts';
import { reportInteractions } from './session/interactions.ts';
import { router } from './shell/router.tsx';
import { followTheme } from './shell/theme.ts';
import { followTimeZone } from './shell/Time.tsx';
import { toast } from './shell/toasts.ts';

FocusStyleManager.onlyShowFocusOnTabs();
// Large icons load on first use, and this one is first used when the server cannot serve it.
if (!window.picket) void Icons.load('error', IconSize.LARGE);

function start(): void {
  followTheme();
  followTimeZone();
  keepDataFresh();
  followDrafts();
  showBrowserAlerts();
  listenForCommands();
  reportInteractions();

  if (location.hash === AFTER_A_CRASH) {
    toast('error', 'This window stopped, and has been reloaded. Your drafts are kept.');
    void router.navigate(location.pathname + location.search, { replace: true });
  }

  const root = document.querySelector('#root');
  if (!root) throw new Error('The page has no root element.');
  createRoot(root).render(
    <QueryClientProvider client={queryClient}>
      {/* Blueprint's table needs this. The list of keys is our own. */}
      <HotkeysProvider renderDialog={() => <></>}>
        <RouterProvider router={router} />
      </HotkeysProvider>
    </QueryClientProvider>,
  );
}

// Not awaited: a tab that hosts its own session loads a chunk that waits for this module to end.
void followHost().then(start);
