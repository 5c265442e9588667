import { existsSync } from 'node:fs';
import { shell } from 'electron';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { Downloads } from '../../src-shared/downloads/downloads.ts';
import type { ChannelHandlers } from '../../src-shared/host/bridge.ts';

/** A window names a download by its id, so it can open no other file. No server is needed. */
export function downloadHandlers(
  downloads: Downloads,
): Pick<ChannelHandlers, 'openDownload' | 'revealDownload'> {
  function fileOf(id: string): string {
    const { location, name } = downloads.get(id);
    if (location && existsSync(location)) return location;
    throw refusal('not_found', `${name} has been moved or deleted.`);
  }
  return {
    async openDownload({ id }) {
      const failure = await shell.openPath(fileOf(id));
      if (failure) throw refusal('invalid', `It could not be opened: ${failure}`);
    },
    revealDownload: ({ id }) => shell.showItemInFolder(fileOf(id)),
  };
}
