import './sla.css';
import { InputGroup, Radio, RadioGroup } from '@blueprintjs/core';
import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { toInstant } from '../../src-shared/time/clock.ts';
import { DecisionDialog, type DecisionProps } from '../incidents/DecisionDialog.tsx';
import { timeZone } from '../shell/Time.tsx';

interface Props extends Omit<DecisionProps, 'onSubmit'> {
  onSubmit: (change: { waiting_until: string; comment: string | undefined }) => Promise<boolean>;
}

const TYPED = "yyyy-MM-dd'T'HH:mm";

function suggest(): [label: string, time: string][] {
  const now = DateTime.now().setZone(timeZone());
  const morning = now.set({ hour: 9, minute: 0 });
  const times = {
    'In 1 hour': now.plus({ hours: 1 }),
    'In 4 hours': now.plus({ hours: 4 }),
    'Tomorrow morning': morning.plus({ days: 1 }),
    'Next Monday': morning.plus({ days: 8 - now.weekday }),
    'In 2 weeks': morning.plus({ weeks: 2 }),
  };
  return Object.entries(times).map(([label, time]) => [label, time.toFormat(TYPED)]);
}

export function WaitDialog({ onSubmit, ...dialog }: Props): ReactNode {
  const [suggestions] = useState(suggest);
  const [chosen, choose] = useState(suggestions[0]?.[0]);
  const [own, setOwn] = useState('');
  const typed = suggestions.find(([label]) => label === chosen)?.[1] ?? own;

  async function submit(comment: string | undefined): Promise<boolean> {
    const until = DateTime.fromISO(typed, { zone: timeZone() }).toMillis();
    if (!(until > Date.now())) throw new Error('Choose a time in the future.');
    return onSubmit({ waiting_until: toInstant(until), comment });
  }

  return (
    <DecisionDialog
      {...dialog}
      hasFields
      onSubmit={submit}
      note="The SLA clock stops until then. You and the assignee are told when the wait is over."
    >
      <div className="sla-wait">
        <RadioGroup
          label="Until"
          selectedValue={chosen}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {suggestions.map(([label], index) => (
            <Radio key={label} value={label} label={label} autoFocus={index === 0} />
          ))}
        </RadioGroup>
        <label>
          <span className="muted">In {timeZone()}</span>
          <InputGroup
            type="datetime-local"
            value={typed}
            onValueChange={(value) => {
              choose(undefined);
              setOwn(value);
            }}
          />
        </label>
      </div>
    </DecisionDialog>
  );
}
