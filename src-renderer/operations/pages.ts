import type { SettingsPage } from '../settings/page.ts';

export const operationPages: SettingsPage[] = [];
