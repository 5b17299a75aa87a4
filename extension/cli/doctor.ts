import { diagnose, formatDiagnosis } from '../../agents/setup/doctor';
import { canBeProject } from '../../agents/setup/setup';
import { cliHost, projectFolder } from './host';

export async function doctor({ cwd, json }: { cwd?: string; json?: boolean }): Promise<void> {
  const host = cliHost();
  const diagnosis = await diagnose({
    ...host,
    projects: [projectFolder(cwd)].filter((folder) => canBeProject(host.machine, folder)),
  });
  const { sections, ...summary } = diagnosis;
  console.log(json ? JSON.stringify({ ...summary, ...sections }, null, 2) : formatDiagnosis(diagnosis));
  if (!diagnosis.ok) process.exitCode = 1;
}
