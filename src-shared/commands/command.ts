export interface Command {
  label: string;
  section: 'Go' | 'File' | 'List' | 'Incident' | 'Event' | 'Help';
  /** As Blueprint writes key combinations. `mod` is Ctrl, or Cmd on macOS. */
  keys?: string;
  /** Leaves it out of the native menus. */
  browserOnly?: true;
}
