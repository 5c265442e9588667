import { Classes } from '@blueprintjs/core';
import type { Preferences } from '../../src-shared/host/state.ts';
import { watchHost } from '../host/state.ts';

export function followTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  let chosen: Preferences['theme'] = 'system';
  const apply = (): void => {
    document.body.classList.toggle(
      Classes.DARK,
      chosen === 'system' ? system.matches : chosen === 'dark',
    );
  };
  system.addEventListener('change', apply);
  watchHost(
    ({ preferences }) => preferences.theme,
    (theme) => {
      chosen = theme;
      apply();
    },
  );
}
