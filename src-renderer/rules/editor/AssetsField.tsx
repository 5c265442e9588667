import { Tag } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { useController, useWatch } from 'react-hook-form';
import { ASSET_KINDS } from '../../../src-shared/assets/kinds.ts';
import { read } from '../../../src-shared/contract/permissions.ts';
import { QueryFault, tryParse } from '../../../src-shared/query/parse.ts';
import { printQuery } from '../../../src-shared/query/print.ts';
import { conditionsOf } from '../../../src-shared/query/tree.ts';
import {
  chosenAssets,
  countAssetsIn,
  MOST_RULE_ASSETS,
  TOO_MANY_ASSETS,
  withChosenAssets,
} from '../../../src-shared/rules/assets.ts';
import { revealInvisible } from '../../../src-shared/text/evidence.ts';
import { fold } from '../../../src-shared/text/fold.ts';
import { useCall } from '../../data/calls.ts';
import { Picker } from '../../forms/Picker.tsx';
import { useWhyNot } from '../../session/current.ts';
import type { TypedRule } from './typed-rule.ts';

/** Reads and writes the `asset:` condition of the form's filter query. */
export function AssetsField(): ReactNode {
  const { field } = useController<{ query: string }, 'query'>({ name: 'query' });
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState('');
  const mayNotRead = useWhyNot(read('assets'));
  const appliesTo = useWatch<TypedRule, 'applies_to'>({ name: 'applies_to' });
  const { data, error, isPlaceholderData } = useCall(
    'listAssets',
    { query: { search: search.slice(0, 255), state: 'enabled', limit: 2 * MOST_RULE_ASSETS } },
    { keepPrevious: true, enabled: isOpen },
  );
  const parsed = tryParse(field.value, 'findings');
  const query = parsed instanceof QueryFault ? undefined : parsed;
  const chosen = query ? chosenAssets(query) : [];
  const isFull = query !== undefined && countAssetsIn(query) >= MOST_RULE_ASSETS;
  const isLimited =
    !query || conditionsOf(query).some((it) => 'field' in it && it.field === 'asset');
  // The answer to an earlier search is still here while the next is on its way.
  const offered = (data?.items ?? []).filter(
    ({ kind, value }) =>
      kind !== 'logo' &&
      kind !== 'cloud-connector' &&
      (!isPlaceholderData || fold(value).includes(fold(search.trim()))) &&
      !chosen.some((it) => fold(it) === fold(value)),
  );

  function choose(values: string[]): void {
    if (query) field.onChange(printQuery(withChosenAssets(query, values)));
  }

  return (
    <div className="checks-field" role="group" aria-label="Assets">
      <div>Assets</div>
      <div className="row wrap">
        {!isLimited && <span>Not limited to any</span>}
        {chosen.map((value) => (
          <Tag
            key={value}
            minimal
            className="mono"
            onRemove={() => choose(chosen.filter((it) => it !== value))}
          >
            {revealInvisible(value)}
          </Tag>
        ))}
        <Picker
          name="Assets"
          selected=""
          choices={offered.map(({ kind, value }) => ({
            value,
            label: `${revealInvisible(value)} · ${ASSET_KINDS[kind].name}`,
          }))}
          disabledBecause={
            mayNotRead ??
            (isFull ? TOO_MANY_ASSETS : query ? undefined : 'Correct the query first.')
          }
          isOpen={isOpen}
          onToggle={(opens) => {
            setOpen(opens);
            setSearch('');
          }}
          onSearch={setSearch}
          onPick={(value) => choose([...chosen, value])}
        >
          {chosen.length > 0 ? 'Add' : 'Choose'}
        </Picker>
      </div>
      {isFull && <p className="muted">{TOO_MANY_ASSETS}</p>}
      {chosen.length > 0 && appliesTo !== 'own' && (
        <p className="muted">
          Another organisation’s events match only its own assets. To cover a domain in all of them,
          filter by <code>host:</code> instead.
        </p>
      )}
      {error && <p className="danger">{error.message}</p>}
    </div>
  );
}
