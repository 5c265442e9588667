/**
 * SQLite's index of the three-letter runs in each incident's search text. It goes by `rowid`, which a
 * vacuum keeps in any table that has an index. A text that is full gets a run that no search has.
 */
const entry = (row: string): string =>
  `${row}.rowid, ${row}.search_text || iif(octet_length(${row}.search_text) >= 2000, char(10, 10, 10), '')`;

const add = `insert into incident_search (rowid, runs) values (${entry('new')})`;
const take = 'delete from incident_search where rowid = old.rowid';

export const search = {
  sqlite: `
create virtual table incident_search using fts5 (
  runs, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
);
insert into incident_search (rowid, runs) select ${entry('incidents')} from incidents;
create trigger incident_search_in after insert on incidents begin ${add}; end;
create trigger incident_search_out after delete on incidents begin ${take}; end;
create trigger incident_search_changed after update of search_text on incidents
  when new.search_text <> old.search_text begin ${take}; ${add}; end;
`,
  postgres: '',
};
