export async function furnish({ owner }) {
  const body = { name: 'A private filter', subject: 'incidents', query: 'title:*private*' };
  const filter = { params: { id: (await owner.call('saveFilter', { body })).id } };
  await owner.call('saveFilter', {
    body: {
      name: 'A private, secluded filter',
      subject: 'events',
      menu_key: 'dns',
      query: 'secluded',
    },
  });
  const queue = { body: { query: 'private' } };
  return {
    listQueue: queue,
    countQueue: queue,
    getSavedFilter: filter,
    saveFilter: { body: { ...body, name: 'Another filter' } },
    editSavedFilter: { ...filter, body: { name: 'Renamed filter' } },
    deleteSavedFilter: filter,
  };
}
