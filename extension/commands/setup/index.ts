import { window } from 'vscode';
import type { AgentStatus } from '../../../agents/setup/agent-status';
import { isOurs, isOutdated, isReplaceable } from '../../../agents/setup/findings';
import { disconnectAll } from '../../../agents/setup/flow';
import type { PartStatus } from '../../../agents/setup/setup';
import { t } from '../../../pets/base/l10n';
import { allPets } from '../../../pets/store/store';
import type { AgentsTree } from '../../views/agents-tree';
import { inform } from '../../views/notices';
import { partName, shortPath } from '../../views/setup-wording';
import { trustedProjects } from '../../window/projects';
import type { WindowServices } from '../../window/services';
import type { Handlers } from '../handlers';
import { assignPet, choosePets, pickPet } from '../pick-pet';
import { change, isConfirmed, type SetupUi } from './change';
import { chooseTarget } from './choose-target';
import { connect, requestFor } from './connect';
import { Documents, openAtLine } from './documents';
import { copyMcpConfig, installCli, runDoctor } from './utilities';

export function setupCommands(services: WindowServices, tree: AgentsTree): Handlers {
  const ui: SetupUi = { services, documents: new Documents() };
  services.context.subscriptions.push(ui.documents);
  const nothingSetUp = t('No agent is set up yet. Run "OpenPets: Connect Agent…".');
  const targetWith = (
    argument: unknown,
    title: string,
    concerns: (part: PartStatus) => boolean,
    none = nothingSetUp,
  ): ReturnType<typeof chooseTarget> => chooseTarget(services, argument, { title, concerns, none });

  return {
    connectAgent: (argument) => connect(ui, argument),
    async previewAgentSetup(argument) {
      const target = await targetWith(argument, t('Preview Agent Setup'), () => true);
      if (target) await change(ui, requestFor(target, 'install'), { diff: true });
    },
    async disconnectAgent(argument) {
      const target = await targetWith(argument, t('Disconnect Agent'), isOurs);
      const parts = target && (await pickSome(target.parts, t('Remove from {0}', target.agent.label)));
      if (target && parts?.length)
        await change(
          ui,
          requestFor({ ...target, parts }, 'remove'),
          target.parts.length > 1 ? {} : { answer: t('Disconnect') },
        );
    },
    async repairAgent(argument) {
      const target = await targetWith(
        argument,
        t('Repair Agent Setup'),
        isOutdated,
        t('Nothing is outdated. To add a missing part, connect the agent again.'),
      );
      if (target) await change(ui, requestFor(target, 'install'), { answer: t('Repair') });
    },
    async replaceAgentEntry(argument) {
      const target = await targetWith(
        argument,
        t('Replace Custom Entry'),
        isReplaceable,
        t('No agent has a custom "openpets" entry.'),
      );
      if (target)
        await change(
          ui,
          { ...requestFor(target, 'install'), force: true },
          { answer: t('Replace; disconnecting brings it back') },
        );
    },
    async chooseAgentPet(argument) {
      const target = await targetWith(
        argument,
        t("Choose an Agent's Pet"),
        (part) => isOurs(part) && !part.problem,
      );
      if (target) await chooseAgentPet(ui, target);
    },
    async openAgentFile(argument) {
      const target = await targetWith(
        argument,
        t("Open an Agent's File"),
        ({ status }) => status !== 'not-installed',
      );
      const items = (target?.parts ?? []).map((part) => ({
        part,
        label: partName(part.part),
        description: shortPath(services.machine, part.file),
      }));
      const choice = items.length > 1 ? await window.showQuickPick(items) : items[0];
      if (choice) await openAtLine(choice.part);
    },
    disconnectAll: () => disconnectEverywhere(ui),
    refreshAgents: () => tree.refresh(),
    copyMcpConfig: () => copyMcpConfig(services),
    showLog: () => services.log.show(),
    doctor: () => runDoctor(ui),
    installCli: () => installCli(services),
  };

  async function pickSome(parts: PartStatus[], title: string): Promise<PartStatus[] | undefined> {
    const items = parts.map((part) => ({
      part,
      label: partName(part.part),
      description: shortPath(services.machine, part.file),
      picked: true,
    }));
    return parts.length === 1
      ? parts
      : (await window.showQuickPick(items, { title, canPickMany: true }))?.map(({ part }) => part);
  }
}

/** A choice for all projects is only a preference, so that no config changes and no agent needs a restart. */
async function chooseAgentPet(ui: SetupUi, target: AgentStatus): Promise<void> {
  const { services } = ui;
  const pets = (await allPets(services.machine)).filter(({ problem }) => !problem);
  const choice = await pickPet(pets, t('Pet for {0}', target.agent.label), true);
  if (!choice) return;
  if (!target.project)
    choosePets(services, ({ agentPets }) => assignPet(agentPets, target.agent.id, choice.id));
  if (target.project || target.parts.some(({ pet }) => pet)) {
    await change(
      ui,
      { ...requestFor(target, 'install'), pet: (target.project && choice.id) || null },
      { answer: t('Change the pet') },
    );
  }
}

async function disconnectEverywhere(ui: SetupUi): Promise<void> {
  const { services } = ui;
  const isDone = await disconnectAll(services, trustedProjects(), (changes) =>
    isConfirmed(ui, t('Disconnect All'), t('Disconnect every agent, everywhere'), changes),
  ).finally(() => services.setupChanged.fire());
  if (isDone) inform(t('No agent is connected any more.'));
}
