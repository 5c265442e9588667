import { z } from 'zod';
import { EventChange } from '../../src-shared/events/change.ts';
import { changeEvents } from '../events/change.ts';
import { visibleEvents } from '../events/filter.ts';
import { findEvents } from '../events/queries.ts';
import { Texts } from '../storage/rows.ts';
import type { Result, Subject } from './subject.ts';

/** A change as it is stored. An undo has more than a request may. */
const Stored = EventChange.extend({
  revision: z.int().optional(),
  add_tags: Texts.optional(),
  remove_tags: Texts.optional(),
  restores: z.object({ closed_at: z.int().nullable() }).optional(),
});

export const eventSubject: Subject = {
  async apply(command, { entries, change, comment, isUndo }) {
    const common = { ...Stored.parse(change), comment };
    const wishes = new Map(
      entries.map(({ id, revision, change: own }) => [
        id,
        { revision, ...(own ? Stored.parse(own) : common) },
      ]),
    );
    const rows = await findEvents(command, [...wishes.keys()]);
    const results = await changeEvents(command, rows, ({ id }) => wishes.get(id) ?? {});
    return new Map(
      results.map(({ after, outcome, refusal, undo }): [string, Result] => [
        after.id,
        { outcome, message: refusal?.message, undo: (!isUndo && undo) || undefined },
      ]),
    );
  },

  async namesOf(viewer, ids) {
    const rows = await visibleEvents(viewer, 'by-key')
      .select(['id', 'title', 'host'])
      .where('id', 'in', ids)
      .execute();
    return new Map(rows.map(({ id, title, host }) => [id, host ? `${title}, ${host}` : title]));
  },
};
