export interface DiscussionTables {}
