import { csv } from '../../support/server.ts';
import { COMMENT_CALLS } from '../../../src-shared/comments/calls.ts';

const bytes = (text) => new TextEncoder().encode(text);

/** Each record gets a shared comment and an internal one, both with a file. */
export async function discuss({ owner, provider }, kind, id) {
  const calls = COMMENT_CALLS[kind];
  const params = { id };
  async function post(author, word) {
    const call = (name, input) => author.call(name, input, { orgId: owner.orgId });
    const query = { name: `${word}.txt` };
    const file = await call(calls.upload, {
      params,
      query,
      body: bytes(`A private ${word} remark`),
    });
    const body = { comment: `A private ${word} remark, @Bank Owner`, attachments: [file.id] };
    const ofComment = { id, comment_id: (await call(calls.add, { params, body })).id };
    await call(calls.edit, {
      params: ofComment,
      body: { comment: `${body.comment}!`, revision: 1 },
    });
    return { ofComment, ofFile: { id, attachment_id: file.id } };
  }
  await post(provider, 'backstage');
  const { ofComment, ofFile } = await post(owner, 'open');
  return {
    [calls.list]: { params },
    [calls.add]: { params, body: { comment: 'A long enough comment.' } },
    [calls.edit]: { params: ofComment, body: { comment: 'A second thought.', revision: 2 } },
    [calls.remove]: { params: ofComment },
    [calls.upload]: { params, query: { name: 'notes.txt' }, body: bytes('Notes') },
    [calls.download]: { params: ofFile },
  };
}

export async function furnish(server) {
  const { owner } = server;
  await owner.import(csv({ host: 'talk.example', title: 'A private topic', magnitude: 'high' }));
  const [{ id: eventId, incident_id: id }] = await owner.events({ search_string: 'talk.example' });
  const view = { params: { id, view_id: 'window' } };
  await owner.call('viewIncident', view);
  return {
    ...(await discuss(server, 'incident', id)),
    ...(await discuss(server, 'event', eventId)),
    listIncidentViewers: { params: { id } },
    viewIncident: view,
    leaveIncident: view,
  };
}
