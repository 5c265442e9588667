import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import type { FilterSubject } from '../../../src-shared/filters/calls.ts';
import type { Priority, Status } from '../../../src-shared/incidents/lifecycle.ts';
import type { Magnitude } from '../../../src-shared/events/magnitude.ts';
import type { Flag, Owned, Revised, Time } from './columns.ts';

/** Only triggers write these. */
interface Counted {
  org_id: string;
  module: ModuleKey;
  status: Status;
  total: number;
}

export interface ListTables {
  saved_filters: Owned &
    Revised & {
      name: string;
      sort_name: string;
      subject: FilterSubject;
      module: ModuleKey | null;
      /** As its author typed it. */
      query: string;
      shared: Flag;
      user_id: string;
      updated_at: Time;
    };
  /** Without archived and merged incidents. Nobody is the empty `assignee`. */
  incident_counts: Counted & { priority: Priority; assignee: string };
  event_counts: Counted & { magnitude: Magnitude };
  /** The events that were analysed in the quarter of an hour from `since`. */
  event_arrivals: Omit<Counted, 'status'> & { since: Time };
}
