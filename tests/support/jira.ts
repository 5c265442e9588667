export const TOKEN = 'a-jira-token';
export const jira = (edition) => ({
  kind: 'jira',
  secret: TOKEN,
  jira: { edition, project: 'sec', account: 'bot@acme.example' },
});
export const CREATED = { status: 201, body: { id: '10001', key: 'SEC-7' } };
export const AT_JIRA = { path: '/browse/SEC-1', usual: () => CREATED };
