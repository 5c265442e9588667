import { useAtom } from 'jotai';
import { atomWithStorage } from 'jotai/utils';
import { useOrganisation, useSession } from '../session/current.ts';

const draftsAtom = atomWithStorage<Partial<Record<string, string>>>('drafts', {}, undefined, {
  getOnInit: true,
});

interface Draft {
  draft: string;
  setDraft: (text: string) => void;
  /** Removes text that has been saved, and leaves whatever was typed since. */
  dropSent: (sent: string) => void;
}

/** Unsent text about a record. It is one user's, the same in every window, and outlives a time-out. */
export function useDraft(recordId: string): Draft {
  const key = `${useSession().user.id} ${useOrganisation().org_id} ${recordId}`;
  const [drafts, setDrafts] = useAtom(draftsAtom);
  const change = (edit: (text: string) => string): void =>
    setDrafts((all) => ({ ...all, [key]: edit(all[key] ?? '') || undefined }));
  return {
    draft: drafts[key] ?? '',
    setDraft: (text) => change(() => text),
    dropSent: (sent) =>
      change((text) => (text.startsWith(sent) ? text.slice(sent.length).trimStart() : text)),
  };
}
