export async function showChanges(
  _session: string | undefined,
  _options: { json?: boolean },
): Promise<void> {}
