export type ShellTables = object;
