import { l10n, window } from 'vscode';
import { applyRemovals, findRemovals } from '../../../agents/setup/disconnect-all';
import { type PartStatus, planSetup } from '../../../agents/setup/setup';
import { PetError } from '../../../pets/errors';
import { allPets } from '../../../pets/store';
import type { Workbench } from '../../workbench';
import type { SetupCommands } from '..';
import { assignPet, choosePets, pickPet } from '../pick-pet';
import { AgentsTree } from './agents-tree';
import { change, isConfirmed, type SetupTools } from './change';
import { connect, requestFor } from './connect';
import { Documents, openAtLine } from './documents';
import { partName, shortPath } from './names';
import { chooseSite, trustedProjects } from './sites';
import { isOurs, isOutdated, isReplaceable, type Surveyed } from './survey';
import { copyMcpConfig, installCli, runDoctor } from './tools';

export { welcome } from './first-run';

export function startSetup(workbench: Workbench): { tree: AgentsTree; commands: SetupCommands } {
  const tree = new AgentsTree(workbench);
  const tools: SetupTools = { workbench, documents: new Documents() };
  workbench.context.subscriptions.push(tree, tools.documents);
  const nothingSetUp = l10n.t('No agent is set up yet. Run "OpenPets: Connect Agent…".');
  const siteWith = (
    argument: unknown,
    title: string,
    concerns: (part: PartStatus) => boolean,
    none = nothingSetUp,
  ): ReturnType<typeof chooseSite> => chooseSite(workbench, argument, { title, concerns, none });

  const commands: SetupCommands = {
    connectAgent: (argument) => connect(tools, argument),
    async previewAgentSetup(argument) {
      const site = await siteWith(argument, l10n.t('Preview Agent Setup'), () => true);
      if (site) await change(tools, requestFor(site, 'install'), { diff: true });
    },
    async disconnectAgent(argument) {
      const site = await siteWith(argument, l10n.t('Disconnect Agent'), isOurs);
      const parts = site && (await pickSome(site.parts, l10n.t('Remove from {0}', site.agent.label)));
      if (site && parts?.length)
        await change(
          tools,
          requestFor({ ...site, parts }, 'remove'),
          site.parts.length > 1 ? {} : { answer: l10n.t('Disconnect') },
        );
    },
    async repairAgent(argument) {
      const site = await siteWith(
        argument,
        l10n.t('Repair Agent Setup'),
        isOutdated,
        l10n.t('Nothing is outdated. To add a missing part, connect the agent again.'),
      );
      if (site) await change(tools, requestFor(site, 'install'), { answer: l10n.t('Repair') });
    },
    async replaceAgentEntry(argument) {
      const site = await siteWith(
        argument,
        l10n.t('Replace Custom Entry'),
        isReplaceable,
        l10n.t('No agent has a custom "openpets" entry.'),
      );
      if (site)
        await change(
          tools,
          { ...requestFor(site, 'install'), force: true },
          { answer: l10n.t('Replace; disconnecting brings it back') },
        );
    },
    async chooseAgentPet(argument) {
      const site = await siteWith(
        argument,
        l10n.t("Choose an Agent's Pet"),
        (part) => isOurs(part) && !part.problem,
      );
      if (site) await chooseAgentPet(tools, site);
    },
    async openAgentFile(argument) {
      const site = await siteWith(
        argument,
        l10n.t("Open an Agent's File"),
        ({ status }) => status !== 'not-installed',
      );
      const items = (site?.parts ?? []).map((part) => ({
        part,
        label: partName(part.part),
        description: shortPath(workbench.machine, part.file),
      }));
      const choice = items.length > 1 ? await window.showQuickPick(items) : items[0];
      if (choice) await openAtLine(choice.part);
    },
    disconnectAll: () => disconnectAll(tools),
    refreshAgents: () => tree.refresh(),
    copyMcpConfig: () => copyMcpConfig(workbench),
    showLog: () => workbench.log.show(),
    doctor: () => runDoctor(tools),
    installCli: () => installCli(workbench),
  };
  return { tree, commands };

  async function pickSome(parts: PartStatus[], title: string): Promise<PartStatus[] | undefined> {
    const items = parts.map((part) => ({
      part,
      label: partName(part.part),
      description: shortPath(workbench.machine, part.file),
      picked: true,
    }));
    return parts.length === 1
      ? parts
      : (await window.showQuickPick(items, { title, canPickMany: true }))?.map(({ part }) => part);
  }
}

/** A choice for all projects is only a preference, so that no config changes and no agent needs a restart. */
async function chooseAgentPet(tools: SetupTools, site: Surveyed): Promise<void> {
  const { workbench } = tools;
  const pets = (await allPets(workbench.machine)).filter(({ problem }) => !problem);
  const choice = await pickPet(pets, l10n.t('Pet for {0}', site.agent.label), true);
  if (!choice) return;
  if (!site.project) choosePets(workbench, ({ agentPets }) => assignPet(agentPets, site.agent.id, choice.id));
  if (site.project || site.parts.some(({ pet }) => pet)) {
    await change(
      tools,
      { ...requestFor(site, 'install'), pet: (site.project && choice.id) || null },
      { answer: l10n.t('Change the pet') },
    );
  }
}

async function disconnectAll(tools: SetupTools): Promise<void> {
  const { workbench } = tools;
  const removals = findRemovals(workbench, trustedProjects());
  const changes = removals.requests.flatMap((request) => planSetup(workbench, request).changes);
  if (
    changes.length > 0 &&
    !(await isConfirmed(
      tools,
      l10n.t('Disconnect All'),
      l10n.t('Disconnect every agent, everywhere'),
      changes,
    ))
  )
    return;
  const problems = await applyRemovals(workbench, removals);
  workbench.setupChanged.fire();
  if (problems.length > 0)
    throw new PetError(
      'setup_refused',
      [l10n.t('Some entries could not be removed.'), ...problems].join(' '),
    );
  void window.showInformationMessage(l10n.t('No agent is connected any more.'));
}
