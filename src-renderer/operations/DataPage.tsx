import './operations.css';
import type { ReactNode } from 'react';
import { providerAdmin } from '../../src-shared/contract/permissions.ts';
import { useWhyNot } from '../session/current.ts';
import { Sheet } from '../settings/Sheet.tsx';
import { DeletionSection } from './DeletionSection.tsx';
import { ExportSection } from './ExportSection.tsx';
import { RetentionSection } from './RetentionSection.tsx';

export function DataPage(): ReactNode {
  const isProviderAdmin = !useWhyNot(providerAdmin);
  return (
    <Sheet title="Data">
      <RetentionSection />
      <ExportSection />
      {isProviderAdmin && <DeletionSection />}
    </Sheet>
  );
}
