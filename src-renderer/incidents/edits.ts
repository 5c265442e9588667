import { useMutation, useMutationState } from '@tanstack/react-query';
import { z } from 'zod';
import { hasCode } from '../../src-shared/contract/problem.ts';
import {
  Incident,
  type IncidentDetail,
  type IncidentEdit,
} from '../../src-shared/incidents/incident.ts';
import { callQuery, writeOnce } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import { useOrganisation } from '../session/current.ts';
import { toast, toastError } from '../shell/toasts.ts';

export type Edit = Omit<IncidentEdit, 'revision'>;

/** An edit as it is shown until the server has answered. */
const Shown = Incident.pick({
  status: true,
  close_reason: true,
  priority: true,
  assignee: true,
  assignee_name: true,
}).partial();
const Pending = z.object({ id: z.string(), shown: Shown });

interface Variables extends z.output<typeof Pending> {
  edit: Edit;
  /** The revision that the user was looking at. */
  seen: number;
}

const MUTATION_KEY = ['editIncident'];

/** This window's last edit, so that a second quick one is not taken for a conflict with it. */
let lastOwn: { id: string; from: number; to: number } | undefined;

async function send(orgId: string, { id, edit, seen }: Variables): Promise<IncidentDetail> {
  const follows =
    lastOwn?.id === id && lastOwn.from <= seen && seen < lastOwn.to ? lastOwn : undefined;
  const revision = follows?.to ?? seen;
  const saved = await writeOnce(orgId, 'editIncident', {
    params: { id },
    body: { ...edit, revision },
  });
  // Only if nobody else's change came between may the next edit build on this one unseen.
  lastOwn =
    saved.revision === revision + 1
      ? { id, from: follows?.from ?? seen, to: saved.revision }
      : undefined;
  return saved;
}

/** Edits an incident. The change shows at once, and goes with a message if it is refused. */
export function useIncidentEdit(
  incident: Incident,
): (edit: Edit, assigneeName?: string | null) => Promise<boolean> {
  const { org_id } = useOrganisation();
  const { incident_id: id, incident_display_id: name } = incident;
  const { mutateAsync } = useMutation({
    mutationKey: MUTATION_KEY,
    scope: { id },
    mutationFn: (variables: Variables) => send(org_id, variables),
    async onSuccess(saved) {
      queryClient.setQueryData(
        callQuery(org_id, 'getIncident', { params: { id } }).queryKey,
        saved,
      );
      await queryClient.invalidateQueries({ queryKey: [org_id, 'listIncidents'] });
    },
  });

  async function save(variables: Variables): Promise<boolean> {
    try {
      await mutateAsync(variables);
      return true;
    } catch (error) {
      if (!hasCode(error, 'conflict')) toastError(`Failed to update ${name}`, error);
      else {
        const insist = async (): Promise<unknown> => {
          const latest = await callQuery(org_id, 'getIncident', { params: { id } }).queryFn();
          return save({ ...variables, seen: latest.revision });
        };
        const onClick = (): void =>
          void insist().catch((failure: unknown) =>
            toastError(`Failed to update ${name}`, failure),
          );
        toast('warning', `${name}: ${error.message}`, {
          timeout: 0,
          action: { text: 'Apply mine', onClick },
        });
      }
      return false;
    }
  }

  return (edit, assignee_name) => {
    const shown = Shown.parse({ ...edit, ...(assignee_name !== undefined && { assignee_name }) });
    return save({ id, edit, shown, seen: incident.revision });
  };
}

/** Lays the edits that are still on their way over an incident. The cache holds only saved data. */
export function usePendingEdits(): <Row extends Incident>(incident: Row) => Row {
  const pending = useMutationState({
    filters: { mutationKey: MUTATION_KEY, status: 'pending' },
    select: ({ state }) => Pending.parse(state.variables),
  });
  return (incident) => {
    const { org_id, incident_id: id, revision } = incident;
    // A row that the list is holding still can be older than the same incident in the pane.
    const saved = queryClient.getQueryData<Incident>(
      callQuery(org_id, 'getIncident', { params: { id } }).queryKey,
    );
    const latest = saved && saved.revision > revision ? { ...incident, ...saved } : incident;
    return pending.reduce(
      (edited, it) => (it.id === id ? { ...edited, ...it.shown } : edited),
      latest,
    );
  };
}
