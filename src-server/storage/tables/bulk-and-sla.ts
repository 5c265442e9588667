export interface BulkAndSlaTables {}
