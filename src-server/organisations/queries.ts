import type { Organisation } from '../../src-shared/organisations/organisation.ts';
import type { Placed } from './terms.ts';

export const pictureUrl = (id: string | null): string | null => id && `/api/v2/pictures/${id}`;

export const presentOrganisation = ({ organisation, primary }: Placed): Organisation => ({
  id: organisation.id,
  name: organisation.name,
  status: organisation.status,
  is_parent: organisation.parent_id === null,
  parent_id: organisation.parent_id,
  is_sample: organisation.is_sample === 1,
  contact_email: organisation.contact_email,
  logo_url: pictureUrl(organisation.picture_id),
  time_zone: organisation.time_zone,
  expiry_date: primary.expiry_date,
});
