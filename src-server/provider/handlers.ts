import { DONE } from '../../src-shared/contract/call.ts';
import { pageFrom } from '../../src-shared/contract/lists.ts';
import { FilterId, type providerCalls } from '../../src-shared/provider/calls.ts';
import { fold } from '../../src-shared/text/fold.ts';
import type { Handlers } from '../http/handler.ts';
import { editOrganisation, foundOrganisation } from '../organisations/commands.ts';
import { findPlaced } from '../organisations/terms.ts';
import { columnsOf, getCustomer, listCustomers } from './customers.ts';
import { FILTERS } from './filters.ts';
import { listPartners, setPartner } from './partners.ts';

export const providerHandlers: Handlers<typeof providerCalls> = {
  listCustomers: (context, { query }) => listCustomers(context, query),
  getCustomer: (context, { params }) => getCustomer(context, params.org_id),

  createCustomer: (context, { body }) =>
    context.command(async (command) => {
      const columns = await columnsOf(command.sql, body);
      const { orgId } = await foundOrganisation(command, { ...columns, name: body.name });
      return getCustomer(command, orgId);
    }),

  editCustomer: (context, { body: { revision, ...terms } }) =>
    context.command(async (command) => {
      const current = (await findPlaced(command.sql, command.orgId))?.organisation;
      await editOrganisation(command, revision, await columnsOf(command.sql, terms, current));
      return getCustomer(command, command.orgId);
    }),

  listCustomerFilters: async (_context, { query }) =>
    pageFrom(
      Object.entries(FILTERS).map(([id, { name }]) => ({ id: FilterId.parse(id), name })),
      query,
    ),

  async listFilterValues({ sql }, { query }) {
    const values = await FILTERS[query.id].values(sql);
    const search = fold(query.search ?? '');
    return pageFrom(
      values.filter(({ label }) => fold(label).includes(search)),
      query,
    );
  },

  listPartners: ({ sql, orgId }, { query }) => listPartners(sql, orgId, query),
  listCustomerPartners: ({ sql }, { params, query }) => listPartners(sql, params.org_id, query),

  setPartner: (context, { params, body }) =>
    context.command(async (command) => {
      await setPartner(command, params.partner_id, body.modules);
      return DONE;
    }),

  removePartner: (context, { params }) =>
    context.command(async (command) => {
      await setPartner(command, params.partner_id, []);
      return DONE;
    }),
};
