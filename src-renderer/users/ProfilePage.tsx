import type { ReactNode } from 'react';
import { displayName } from '../../src-shared/members/member.ts';
import { PROVIDER_ROLES, ROLES } from '../../src-shared/members/roles.ts';
import { Profile } from '../../src-shared/users/user.ts';
import { apiFor } from '../data/calls.ts';
import { Form, Submit } from '../forms/Form.tsx';
import { useEditForm } from '../forms/use-edit-form.ts';
import { PictureField } from '../pictures/PictureField.tsx';
import { useSession } from '../session/current.ts';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { ProfileFields, profileValues } from './ProfileFields.tsx';

export function ProfilePage(): ReactNode {
  const { user } = useSession();
  const api = apiFor(undefined);
  const editing = useEditForm({
    schema: Profile,
    values: profileValues(user),
    revision: user.revision,
    save: (body) => api('editProfile', { params: { uid: user.id }, body }),
  });
  return (
    <Sheet title="Profile">
      <Section title="Picture" about="A PNG or JPEG under 2 MB.">
        <PictureField
          url={user.logo_url}
          name={displayName(user)}
          save={(body) => api('setPortrait', { body })}
        />
      </Section>
      <Section title="Details" about={`You sign in as ${user.email}.`}>
        <Form {...editing}>
          <ProfileFields user={user} />
          <Submit text="Save" />
        </Form>
      </Section>
      <Section title="Your roles">
        <table className="plain-table">
          <tbody>
            {user.provider_roles.map((role) => (
              <tr key={role}>
                <th scope="row">Every organisation on this server</th>
                <td className="whole">{PROVIDER_ROLES[role].label}</td>
              </tr>
            ))}
            {user.organization_user_roles_map.map(({ org_id, organization, role }) => (
              <tr key={org_id}>
                <th scope="row">{organization.name}</th>
                <td className="whole">{ROLES[role.name].label}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
    </Sheet>
  );
}
