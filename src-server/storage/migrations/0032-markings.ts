/** Every report asks which of its findings bear a TLP marking, and few do. */
export const markings = `
create index incidents_marked on incidents (id) where lower(tags) like '%tlp%';
create index events_marked on events (incident_id) where lower(tags) like '%tlp%';
`;

/** Lists are slower from a large bulk action until its vacuum, which pauses would stretch to minutes. */
export const vacuumAtOnce = {
  sqlite: '',
  postgres: `
alter table incidents set (autovacuum_vacuum_cost_delay = 0);
alter table events set (autovacuum_vacuum_cost_delay = 0);`,
};
