import { HTMLSelect } from '@blueprintjs/core';
import { type ReactNode, use } from 'react';
import { useSearchParams } from 'react-router';
import { read } from '../../../src-shared/contract/permissions.ts';
import type { Executive } from '../../../src-shared/dashboards/executive.ts';
import { TOPS } from '../../../src-shared/dashboards/figure.ts';
import { DEFAULT_PERIOD } from '../../../src-shared/dashboards/period.ts';
import { StaleBanner } from '../../coverage/ModuleGaps.tsx';
import { useCall } from '../../data/calls.ts';
import { useWhyNot } from '../../session/current.ts';
import { NotLoaded, PageName, PageTitle } from '../../shell/States.tsx';
import { PeriodPicker, usePeriod } from '../PeriodPicker.tsx';
import { Analysts } from './Analysts.tsx';
import { AreaFigures, IncidentFigures } from './findings.tsx';
import { AssetMapping, Takedowns, ThirdParties } from './holdings.tsx';
import { Intelligence } from './Intelligence.tsx';
import { Licence } from './Licence.tsx';
import { IfReadable, Section } from './Section.tsx';

const TITLE = 'Executive Dashboard';

export function ExecutivePage(): ReactNode {
  const view = usePeriod(DEFAULT_PERIOD);
  const [params] = useSearchParams();
  const top = TOPS.find((it) => `${it}` === params.get('top')) ?? TOPS[0];
  const query = useCall(
    'getExecutiveFigures',
    { query: { ...view.period, top } },
    { keepPrevious: true, enabled: !useWhyNot(read('incidents')) },
  );
  const section = (title: string, show: (figures: Executive) => ReactNode): ReactNode => (
    <Section title={title} needs="incidents">
      {query.data ? show(query.data) : <NotLoaded query={query} what="these figures" />}
    </Section>
  );
  return (
    <div className="board">
      <PageTitle>{TITLE}</PageTitle>
      <div className="toolbar">
        <h1 className="grow">{use(PageName) ?? TITLE}</h1>
        <PeriodPicker {...view} />
        <HTMLSelect
          aria-label="Length of the top lists"
          value={top}
          options={TOPS.map((value) => ({ value, label: `Top ${value}` }))}
          onChange={({ currentTarget }) => view.set({ top: currentTarget.value })}
        />
      </div>
      <StaleBanner />
      <div className="board-body" aria-busy={query.isPlaceholderData}>
        {section('Incident overview', ({ incidents }) => (
          <IncidentFigures {...incidents} />
        ))}
        {section('Digital risk protection', ({ areas }) => (
          <AreaFigures {...areas.digital_risk}>
            <IfReadable needs="takedowns">
              <Takedowns {...view.period} />
            </IfReadable>
          </AreaFigures>
        ))}
        {section('External attack surface', ({ areas }) => (
          <AreaFigures {...areas.attack_surface} />
        ))}
        {section('Infrastructure compliance and asset mapping', ({ areas }) => (
          <AreaFigures {...areas.infrastructure}>
            <IfReadable needs="assets">
              <AssetMapping />
            </IfReadable>
          </AreaFigures>
        ))}
        <Section title="Third-party risk assessment" needs="vendors">
          <ThirdParties top={top} />
        </Section>
        {section('Analyst performance', (figures) => (
          <Analysts {...figures} />
        ))}
        <Section title="License utilisation" needs="access">
          <Licence />
        </Section>
        <Section title="Threat intel integrations" needs="intel">
          <Intelligence {...view.period} />
        </Section>
      </div>
    </div>
  );
}
