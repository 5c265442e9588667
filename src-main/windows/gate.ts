import { BrowserWindow, ipcMain } from 'electron';
import type { ChannelHandlers, IpcChannels, Notice } from '../../src-shared/host/bridge.ts';
import { passGate } from '../../src-shared/host/gate.ts';
import { isAppUrl } from './origin.ts';

const IPC: IpcChannels = { invoke: 'picket:invoke', notice: 'picket:notice' };

/** The app's only IPC listener. It answers the top frames of the app's own pages, and no others. */
export function openGate(handlersFor: (sender: BrowserWindow | null) => ChannelHandlers): void {
  ipcMain.handle(IPC.invoke, ({ sender, senderFrame }, channel: unknown, input: unknown) => {
    if (!senderFrame || senderFrame.parent !== null || !isAppUrl(senderFrame.url)) {
      throw new Error('This page may not use the bridge.');
    }
    return passGate(
      handlersFor(BrowserWindow.fromWebContents(sender)),
      channel,
      input,
      console.error,
    );
  });
}

export function tell(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed()) window.webContents.send(IPC.notice, notice);
}
