import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, IpcChannels, Notice } from '../src-shared/host/bridge.ts';

const IPC: IpcChannels = { invoke: 'picket:invoke', notice: 'picket:notice' };

const bridge: Bridge = {
  invoke: (channel, input) => ipcRenderer.invoke(IPC.invoke, channel, input),
  subscribe(listener) {
    const relay = (_event: unknown, notice: Notice): void => listener(notice);
    ipcRenderer.on(IPC.notice, relay);
    return () => ipcRenderer.removeListener(IPC.notice, relay);
  },
};

contextBridge.exposeInMainWorld('picket', bridge);
