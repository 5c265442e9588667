import { Button } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { write } from '../../src-shared/contract/permissions.ts';
import type { SavedFilter } from '../../src-shared/filters/calls.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { Copyable } from '../forms/Copyable.tsx';
import { Form, Submit } from '../forms/Form.tsx';
import { useEditForm } from '../forms/use-edit-form.ts';
import { useLinks } from '../host/links.ts';
import { useSession, useWhyNot } from '../session/current.ts';
import { PaneBar } from '../shell/PaneBar.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { filterForm, FilterFormFields, NameField } from './FilterFormFields.tsx';
import { listPathOf } from './list-path.ts';

export function FilterPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useCall('getSavedFilter', { params: { id } });
  const linksTo = useLinks();
  const filter = query.data;
  if (!filter) return <NotLoaded query={query} what="the saved filter" />;
  const { app, browser } = linksTo(filter.path);
  return (
    <article className="pane" aria-label="Saved filter">
      <header>
        <PaneBar onClose={onClose}>
          <Link to={listPathOf(filter)}>Show these {filter.subject}</Link>
        </PaneBar>
        <h1>{revealInvisible(filter.name)}</h1>
      </header>
      <section>
        <FilterEditor filter={filter} onDeleted={onClose} />
      </section>
      <section>
        <h2 className="label">Link for the app</h2>
        <Copyable value={app} what="the link for the app" />
      </section>
      {browser && (
        <section>
          <h2 className="label">Link for a browser</h2>
          <Copyable value={browser} what="the link for a browser" />
        </section>
      )}
    </article>
  );
}

function FilterEditor({
  filter,
  onDeleted,
}: {
  filter: SavedFilter;
  onDeleted: () => void;
}): ReactNode {
  const { id, name, query, shared, subject, revision } = filter;
  const { mutateAsync: edit } = useWrite('editSavedFilter');
  const { mutateAsync: remove } = useWrite('deleteSavedFilter');
  const [isDeleting, setDeleting] = useState(false);
  const isAuthor = useSession().user.id === filter.created_by;
  const isAdmin = !useWhyNot(write('organisation'));
  const whyNot =
    useWhyNot(write('filters')) ??
    (isAuthor || isAdmin ? undefined : 'Only its author or an admin can change a saved filter.');
  const form = useEditForm({
    schema: filterForm(subject),
    values: { name, query, shared },
    revision,
    save: (body) => edit({ params: { id }, body }),
  });
  return (
    <Form {...form} disabledBecause={whyNot}>
      <NameField />
      <FilterFormFields subject={subject} menu_key={filter.menu_key} />
      <Submit text="Save">
        <Button variant="minimal" intent="danger" text="Delete" onClick={() => setDeleting(true)} />
      </Submit>
      {isDeleting && (
        <Confirm
          action="Delete"
          onConfirm={() => remove({ params: { id } }).then(onDeleted)}
          onClose={() => setDeleting(false)}
        >
          Delete “{revealInvisible(name)}”? Links to it will stop working.
        </Confirm>
      )}
    </Form>
  );
}
