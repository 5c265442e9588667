import { app, BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron';
import type { SavedWindow, Settings } from '../settings.ts';
import { APP_ORIGIN } from './origin.ts';

const LIST_SIZE = { width: 1440, height: 900 };
const RECORD_SIZE = { width: 760, height: 900 };
const SAVE_DELAY = 500;

/** The open windows. Their places and routes are saved, and come back at the next start. */
export class Windows {
  readonly #preload: string;
  readonly #settings: Settings;
  readonly #routes = new Map<BrowserWindow, string>();
  #saveTimer: NodeJS.Timeout | undefined;
  #quitting = false;

  constructor(preload: string, settings: Settings) {
    this.#preload = preload;
    this.#settings = settings;
    app.on('before-quit', () => {
      this.#save();
      this.#quitting = true;
    });
  }

  all(): BrowserWindow[] {
    return [...this.#routes.keys()];
  }

  restore(): void {
    for (const saved of this.#settings.read('windows')) this.#create(saved.route, saved);
    if (this.#routes.size === 0) this.#create('/');
  }

  /** A record that already has a window of its own gets that one. */
  open(route: string): void {
    const showing = isRecord(route) && this.all().find((it) => this.#routes.get(it) === route);
    if (showing) this.bringForward(showing);
    else this.#create(route);
  }

  bringForward(window = this.all()[0]): void {
    if (window?.isMinimized()) window.restore();
    window?.focus();
  }

  #create(route: string, saved?: SavedWindow): void {
    const window = new BrowserWindow({
      ...(saved && isOnAScreen(saved.bounds)
        ? saved.bounds
        : fitted(isRecord(route) ? RECORD_SIZE : LIST_SIZE)),
      minWidth: 480,
      minHeight: 400,
      title: 'Picket',
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c2127' : '#ffffff',
      webPreferences: {
        preload: this.#preload,
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    });
    if (saved?.maximised) window.maximize();
    this.#routes.set(window, route);

    const saveSoon = (): void => {
      clearTimeout(this.#saveTimer);
      this.#saveTimer = setTimeout(() => this.#save(), SAVE_DELAY);
    };
    window.on('move', saveSoon).on('resize', saveSoon);
    window.webContents.on('did-navigate-in-page', (_event, url) => {
      this.#routes.set(window, url.slice(APP_ORIGIN.length));
      saveSoon();
    });
    window.webContents.on('render-process-gone', (_event, { reason }) => {
      if (reason !== 'clean-exit' && reason !== 'launch-failed') window.reload();
    });
    // Closing the last window is how the app is quit, so that one is still remembered.
    window.on('close', () => this.#save());
    window.on('closed', () => {
      this.#routes.delete(window);
      this.#save();
    });
    window.loadURL(APP_ORIGIN + route).catch(console.error);
  }

  #save(): void {
    if (this.#quitting || this.#routes.size === 0) return;
    const open = [...this.#routes].filter(([window]) => !window.isDestroyed());
    this.#settings.write(
      'windows',
      open.map(([window, route]) => ({
        route,
        bounds: window.getNormalBounds(),
        maximised: window.isMaximized(),
      })),
    );
  }
}

const isRecord = (route: string): boolean => /^\/[\w-]+\/[\w-]{20,}/.test(route);

function fitted(size: { width: number; height: number }): { width: number; height: number } {
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  return { width: Math.min(size.width, width), height: Math.min(size.height, height) };
}

/** Whether enough of its top edge shows to take hold of. A screen may have been unplugged. */
const isOnAScreen = ({ x, y, width }: Rectangle): boolean =>
  screen.getAllDisplays().some(({ workArea: area }) => {
    const overlap = Math.min(x + width, area.x + area.width) - Math.max(x, area.x);
    return overlap > 100 && y > area.y - 20 && y < area.y + area.height - 50;
  });
