import { ROOT_TAG } from '../../src-shared/tags/tag.ts';
import { type TagNode, TagTree } from '../../src-shared/tags/tree.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { readJson, type Row, Texts } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

export const nodeOf = (row: Row<'tags'>): TagNode => ({
  id: row.id,
  tag_id: row.number,
  name: row.name,
  title: row.title,
  description: row.description,
  es_key: fold(row.name),
  old_key: readJson(Texts, row.old_keys),
  menu_key: row.menu_key,
  tag_type: row.tag_type,
  parent_id: row.parent_id ?? ROOT_TAG,
  priority: row.priority,
  category_type: row.category_type,
  value_type: row.value_type,
  display_type: row.display_type,
  filter_name: row.filter_name,
  is_active: row.is_active === 1,
  is_for_dashboard: row.is_for_dashboard === 1,
  is_alert_group_by: row.is_alert_group_by === 1,
  is_deleted: row.is_deleted === 1,
  revision: row.revision,
});

export async function readTagTree(sql: Sql, orgId: string): Promise<TagTree> {
  const rows = await sql
    .selectFrom('tags')
    .selectAll()
    .where('org_id', '=', orgId)
    .where('is_deleted', '=', 0)
    .execute();
  return new TagTree(rows.map(nodeOf));
}
