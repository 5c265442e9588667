import '../bulk/bulk.css';
import './rules.css';
import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { z } from 'zod';
import { write } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import { RuleSort } from '../../src-shared/rules/calls.ts';
import type { Rule } from '../../src-shared/rules/rule.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { choicesOrAll, Picker } from '../forms/Picker.tsx';
import { Grid } from '../grid/Grid.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { SearchBox } from '../grid/SearchBox.tsx';
import { useCursor } from '../grid/use-cursor.ts';
import { type Selection, useSelection } from '../grid/use-selection.ts';
import { useSession, useWhyNot } from '../session/current.ts';
import { ListAndDetail } from '../shell/ListAndDetail.tsx';
import { NoMatch, PageTitle } from '../shell/States.tsx';
import { RULE_COLUMNS } from './columns.tsx';
import { LinkButton } from './LinkButton.tsx';
import { OrganisationTabs } from './OrganisationTabs.tsx';
import { editorPath } from './paths.ts';
import { useWhyNotChange, useWhyNotCreate } from './rights.ts';
import { FollowUpDialog, OwnerDialog, whyNoOwner } from './RuleDialogs.tsx';
import { RuleLists } from './RuleLists.tsx';
import { RulePane } from './RulePane.tsx';
import { useToggle } from './use-toggle.ts';

const State = z.enum(['true', 'false']);
const Kind = z.enum(['custom', 'built-in', 'mine']);

const Params = ListParams.extend({
  sort: RuleSort.catch('order'),
  order: z.enum(['asc', 'desc']).catch('asc'),
  module: ModuleKey.optional().catch(undefined),
  enabled: State.optional().catch(undefined),
  kind: Kind.optional().catch(undefined),
});

const NO_FILTER = { q: '', module: undefined, enabled: undefined, kind: undefined };
const STATES = choicesOrAll(State.options, { true: 'Enabled', false: 'Disabled' });
const KINDS = choicesOrAll(Kind.options, {
  custom: 'Custom',
  'built-in': 'Built in',
  mine: 'Mine',
});

export function RulesPage(): ReactNode {
  const view = useListView(Params);
  const cursor = useCursor(view);
  const selection = useSelection<Rule>(view);
  const navigate = useNavigate();
  const { user } = useSession();
  const { page, limit, sort, order, q, module, enabled, kind, open } = view.params;
  const filter = {
    search: q,
    menu_key: module,
    enabled,
    is_built_in: kind && (kind === 'built-in' ? 'true' : 'false'),
    created_by: kind === 'mine' ? user.id : undefined,
  } as const;
  const query = useCall(
    'listRules',
    { query: { ...filter, page, limit, sort_by: sort, order_by: order } },
    { keepPrevious: true },
  );
  const show = (id: string | undefined): void => view.set({ open: id });

  const opened = useCall(
    'getRule',
    { params: { id: open ?? '' } },
    { enabled: Boolean(open) },
  ).data;
  const current = opened ?? query.data?.items.find(({ id }) => id === cursor.id);
  const canChange = !useWhyNotChange(current) && current !== undefined;
  const whyNotCreate = useWhyNotCreate();
  const toggle = useToggle();
  const newPath = module ? `/rules/new?module=${module}` : '/rules/new';
  useCommand('newRule', () => void navigate(newPath), !whyNotCreate);
  useCommand('editRule', () => current && void navigate(editorPath(current.id)), canChange);
  useCommand('toggleRule', () => current && toggle(current), canChange);

  return (
    <div className="column">
      <PageTitle>Alert rules</PageTitle>
      <OrganisationTabs />
      <div className="toolbar">
        <RuleLists />
        <SearchBox view={view} placeholder="Search names and filters" />
        <Picker
          name="Module"
          choices={choicesOrAll(ModuleKey.options, MODULE_NAMES)}
          selected={module}
          onPick={(it) => view.set({ module: it })}
        />
        <Picker
          name="Status"
          choices={STATES}
          selected={enabled}
          onPick={(it) => view.set({ enabled: it })}
        />
        <Picker
          name="Kind"
          choices={KINDS}
          selected={kind}
          onPick={(it) => view.set({ kind: it })}
        />
        {sort !== 'order' && (
          <Button
            size="small"
            variant="minimal"
            text="Sort as they are tried"
            onClick={() => view.set({ sort: 'order', order: 'asc' })}
          />
        )}
        <span className="toolbar-end">
          <LinkButton
            icon="plus"
            variant="outlined"
            text="New rule"
            to={newPath}
            disabledBecause={whyNotCreate}
          />
        </span>
      </div>
      <ListAndDetail
        onClose={() => show(undefined)}
        detail={open && <RulePane key={open} id={open} onClose={() => show(undefined)} />}
      >
        <Grid
          noun="alert rule"
          columns={RULE_COLUMNS}
          query={query}
          view={view}
          cursor={cursor}
          selection={selection}
          idOf={(rule) => rule.id}
          onOpen={show}
          empty={<NoMatch what="alert rules" onClear={() => view.set(NO_FILTER)} />}
        />
        {selection.rows.size > 0 && <SelectionBar selection={selection} />}
      </ListAndDetail>
    </div>
  );
}

function SelectionBar({ selection }: { selection: Selection<Rule> }): ReactNode {
  const rules = [...selection.rows.values()];
  const isInherited = rules.some((it) => it.inherited_from);
  const whyNot =
    useWhyNot(write('rules')) ??
    (isInherited ? 'A rule from an organisation above is changed there.' : undefined);
  const props = { rules, onDone: selection.clear };
  return (
    <section className="bulk-bar row" aria-label="Selection">
      <strong>{count(rules.length, 'rule')} selected</strong>
      <ActionButton
        variant="outlined"
        text="Change owner…"
        disabledBecause={whyNot ?? whyNoOwner(rules)}
      >
        {(onClose) => <OwnerDialog {...props} onClose={onClose} />}
      </ActionButton>
      <ActionButton variant="outlined" text="Follow-up scans…" disabledBecause={whyNot}>
        {(onClose) => <FollowUpDialog {...props} onClose={onClose} />}
      </ActionButton>
      <Button
        className="bulk-end"
        size="small"
        variant="minimal"
        text="Clear"
        onClick={selection.clear}
      />
    </section>
  );
}
