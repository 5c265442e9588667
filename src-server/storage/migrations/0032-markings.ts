/** Every report asks which of its findings bear a TLP marking, and few do. */
export const markings = `
create index incidents_marked on incidents (id) where lower(tags) like '%tlp%';
create index events_marked on events (incident_id) where lower(tags) like '%tlp%';
`;
