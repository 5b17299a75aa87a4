import { diagnose, diagnosisLines } from '../../agents/doctor/doctor';
import { canBeProject } from '../../agents/setup/scope';
import { workingDirectory } from '../../pets/ipc/client';
import { print, printJson } from './output';
import { cliEnv, projectFolder } from './setup-env';

export async function doctor({ cwd, json }: { cwd?: string; json?: boolean }): Promise<void> {
  const env = cliEnv();
  const here = workingDirectory();
  const project = cwd === undefined ? here : projectFolder(cwd);
  const projects = project && canBeProject(env.machine, project) ? [project] : [];
  const diagnosis = await diagnose({ ...env, projects, here });
  const { sections, ...summary } = diagnosis;
  if (json) printJson({ ...summary, ...sections });
  else print(...diagnosisLines(diagnosis));
  if (!diagnosis.ok) process.exitCode = 1;
}
