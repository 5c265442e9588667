import { Button } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { SKILLS } from '../../src-shared/agents/calls.ts';
import { displayEvidence, revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { Copyable } from '../forms/Copyable.tsx';
import { Mark } from '../forms/Mark.tsx';
import { OlderAndNewer } from '../settings/OlderAndNewer.tsx';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { OwnTokens } from '../sign-in/ApiTokensPage.tsx';
import { describeRights } from '../sign-in/NewTokenDialog.tsx';
import { useUsage } from '../sign-in/use-usage.ts';

export function HubPage(): ReactNode {
  const hub = useCall('getAgentHub', {});
  return (
    <Sheet title="A2A Hub">
      <Section
        title="Agent card"
        about="Give this address and a token to an agent that speaks Agent2Agent 1.0."
      >
        {hub.data ? (
          <Copyable value={hub.data.card_url} what="the card's address" />
        ) : (
          <NotLoaded query={hub} what="the address" lines={1} />
        )}
      </Section>
      <Section title="Skills" about="An agent sends one of these as a data part.">
        <table className="plain-table sign-in-table">
          <thead>
            <tr>
              <th>Skill</th>
              <th>Its token</th>
            </tr>
          </thead>
          <tbody>
            {SKILLS.map(({ name, description, needs, example }) => (
              <tr key={name}>
                <td>
                  <strong>{name}</strong> <span className="muted">{description}</span>
                  <div className="mono">{JSON.stringify(example, null, 1)}</div>
                </td>
                <td className="whole">{describeRights({ [needs.menu]: needs.kind })}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
      <OwnTokens
        about={
          "Make one for each agent. It can do only what its token's rights allow, " +
          'in that organisation and its subgroups.'
        }
      />
      <Section title="Calls" about="Those with your tokens. An admin sees everyone's.">
        <Calls />
      </Section>
    </Sheet>
  );
}

function Calls(): ReactNode {
  const [page, setPage] = useState(1);
  const query = useUsage('listAgentCalls', { query: { page } });
  if (!query.data) return <NotLoaded query={query} what="the calls" lines={2} />;
  const { items, total } = query.data;
  return (
    <>
      {total === 0 ? (
        <p className="muted">No agent has called yet.</p>
      ) : (
        <table className="plain-table sign-in-table">
          <thead>
            <tr>
              <th>When</th>
              <th>Token</th>
              <th>Call</th>
              <th>Outcome</th>
            </tr>
          </thead>
          <tbody>
            {items.map(({ id, created_at, token_name, user_name, skill, asked, refusal }) => (
              <tr key={id}>
                <td className="whole">
                  <Time at={created_at} />
                </td>
                <td>
                  {revealInvisible(token_name)} <div className="muted">{user_name}</div>
                </td>
                <td>
                  {skill} <div className="mono">{displayEvidence(asked)}</div>
                </td>
                <td>
                  <Mark tone={refusal ? 'bad' : 'good'} text={refusal ? 'Refused' : 'Answered'} />
                  <div className="muted">{displayEvidence(refusal ?? '')}</div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <OlderAndNewer list={query.data} noun="call" onPage={setPage} />
      <Button size="small" icon="refresh" text="Refresh" onClick={() => void query.refetch()} />
    </>
  );
}
