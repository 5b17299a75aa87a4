import { window } from 'vscode';
import { type AgentStatus, petOf } from '../../../agents/setup/agent-status';
import { isReplaceable, isSetUp, needsRepair, partName, switchOf } from '../../../agents/setup/findings';
import { disconnectAll } from '../../../agents/setup/flow';
import type { PartStatus } from '../../../agents/setup/setup';
import { t } from '../../../pets/base/l10n';
import { DEFAULT_PET_ALIAS } from '../../../pets/pet';
import { givePet } from '../../../pets/store/choices';
import { readPreferences } from '../../../pets/store/preferences';
import { allPets, resolvePet } from '../../../pets/store/store';
import { scopeName, shortPath, withShortPaths } from '../../views/agents/text';
import { inform } from '../../views/notices';
import { trustedProjects } from '../../window/projects';
import type { WindowServices } from '../../window/services';
import type { Handlers } from '../handlers';
import { LATER_STEP } from '../later-step';
import { choosePets, pickPet } from '../pets/pick';
import { change } from './change';
import { chooseTarget } from './choose-target';
import { connect, connectAllFound, requestFor } from './connect';
import { isConfirmed, type SetupUi } from './consent';
import { Documents, openAtLine } from './documents';
import { copyMcpConfig, installCli, runDoctor } from './utilities';

export function setupCommands(services: WindowServices): Handlers {
  const ui: SetupUi = { services, documents: new Documents() };
  services.context.subscriptions.push(ui.documents);
  const nothingSetUp = t('No agent is set up yet. Run "OpenPets: Connect All Found".');
  const targetWith = (
    argument: unknown,
    title: string,
    concerns: (part: PartStatus) => boolean,
    none = nothingSetUp,
  ): ReturnType<typeof chooseTarget> => chooseTarget(services, argument, { title, concerns, none });

  return {
    connectAgent: (argument) => connect(ui, argument),
    connectAllFound: () => connectAllFound(ui),
    async previewAgentSetup(argument) {
      const target = await targetWith(argument, t('Preview Agent Setup'), () => true);
      if (target) await change(ui, [requestFor(target, 'install')], { diff: true });
    },
    async disconnectAgent(argument) {
      const target = await targetWith(argument, t('Disconnect Agent'), isSetUp);
      const parts = target && (await pickSome(target.parts, t('Remove from {0}', target.agent.label)));
      if (target && parts?.length)
        await change(
          ui,
          [requestFor({ ...target, parts }, 'remove')],
          target.parts.length > 1 ? {} : { answer: t('Disconnect') },
        );
    },
    async repairAgent(argument) {
      const target = await targetWith(
        argument,
        t('Repair Agent Setup'),
        needsRepair,
        t('Nothing is outdated or was removed. To add a part, connect the agent again.'),
      );
      if (target) await change(ui, [requestFor(target, 'install')], { answer: t('Repair') });
    },
    async replaceAgentEntry(argument) {
      const target = await targetWith(
        argument,
        t('Replace Custom Entry'),
        isReplaceable,
        t('No agent has a custom "openpets" entry.'),
      );
      if (target)
        await change(ui, [{ ...requestFor(target, 'install'), force: true }], {
          answer: t('Replace; disconnecting brings it back'),
        });
    },
    async chooseAgentPet(argument) {
      const target = await targetWith(argument, t("Choose an Agent's Pet"), isSetUp);
      if (target) await chooseAgentPet(ui, target);
    },
    async openAgentFile(argument) {
      const target = await targetWith(
        argument,
        t("Open an Agent's File"),
        ({ status }) => status !== 'not-installed' && status !== 'missing',
      );
      const items = (target?.parts ?? []).map((part) => ({
        part,
        label: partName(part.part),
        description: shortPath(services.machine, placeOf(part).file),
      }));
      const choice = items.length > 1 ? await window.showQuickPick(items, LATER_STEP) : items[0];
      if (choice) await openAtLine(placeOf(choice.part));
    },
    disconnectAll: () => disconnectEverywhere(ui),
    refreshAgents: () => services.setups.refresh(),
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
      : (await window.showQuickPick(items, { ...LATER_STEP, title, canPickMany: true }))?.map(
          ({ part }) => part,
        );
  }
}

/** A part that is switched off is mended where the switch is. */
function placeOf(part: PartStatus): { file: string; line?: number } {
  return switchOf(part) ?? part;
}

/** The choice is only a preference, so no config changes and no agent needs a restart. */
async function chooseAgentPet({ services }: SetupUi, status: AgentStatus): Promise<void> {
  const { agent, project } = status;
  const pets = (await allPets(services.machine)).filter(({ problem }) => !problem);
  const current = petOf(readPreferences(services.machine), status) ?? DEFAULT_PET_ALIAS;
  const choice = await pickPet(pets, t('Pet for {0}', agent.label), {
    ...LATER_STEP,
    current,
    offersDefault: true,
  });
  if (!choice) return;
  const pet = choice.id ?? DEFAULT_PET_ALIAS;
  await choosePets(services, (preferences) =>
    givePet(preferences, { agent: agent.id, folder: project }, pet),
  );
  const name = resolvePet(services.machine, pet).pet.displayName;
  inform(t('{0} is now the pet of {1} ({2}).', name, agent.label, scopeName({ project })));
}

async function disconnectEverywhere(ui: SetupUi): Promise<void> {
  const { services } = ui;
  const notes = await disconnectAll(services, trustedProjects(), (changes) =>
    isConfirmed(ui, t('Disconnect All'), t('Disconnect every agent, everywhere'), changes),
  ).finally(() => services.setupChanged.fire());
  if (notes)
    inform(withShortPaths(services.machine, [t('No agent is connected any more.'), ...notes].join(' ')));
}
