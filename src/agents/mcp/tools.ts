export const TOOLS = {
  plan: 'workspace_plan_change',
  context: 'workspace_get_file_context',
  partners: 'workspace_get_cochange_partners',
  fragile: 'workspace_list_fragile_files',
  assess: 'workspace_assess_change',
  related: 'workspace_get_related_files',
} as const;
