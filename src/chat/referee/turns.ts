import { combatantPath, meleeOf, passOf } from "../../documents/melee.ts";
import { controls } from "../../documents/world.ts";
import { clearAreas } from "../../platform/areas.ts";
import { actorAt, flagOf, flagPath, updatePaths } from "../../platform/documents.ts";
import { viewedScene } from "../../platform/scene.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { copy } from "../../rules/engine/changes.ts";
import { makeCommand } from "../../rules/engine/command.ts";
import { RuleError } from "../../rules/errors.ts";
import { endTurn, MELEE_START, nextTurn, type Turn } from "../../rules/round/turn-order.ts";
import { cardIdFor } from "../outcome.ts";
import { newExchange } from "../send.ts";
import { fighterAt, stepOf, turnOrder } from "../turn-order.ts";
import { transactionFor, undoAll } from "./card-requests.ts";
import { openExchange, type ReceivedRequest } from "./commands.ts";
import { requireReferee } from "./election.ts";
import { listOf, textOf } from "./read-request.ts";

type Fight = Combat.Implementation;

/** A turn that has ended, with what is needed to step back to it. */
interface PastTurn {
  round: number;
  pass: number;
  combatant: string;
  /** True if ending the turn spent one of the combatant's actions. */
  used: boolean;
  /** The card of the melee that began when this turn ended, or blank. */
  card: string;
}

const TURNS_KEPT = 200;
/** The most due commands run for one fighter in a turn, in case a rule never stops being due. */
const MOST_DUE_COMMANDS = 5;

function historyOf(combat: Fight): PastTurn[] {
  // Only this file writes that flag.
  return listOf(flagOf(combat, "history")) as PastTurn[];
}

function combatOf({ body }: ReceivedRequest): Fight {
  const combat = game.combats.get(textOf(body.combat));
  if (!combat) throw new RuleError("Refusal.NoCombat");
  return combat;
}

async function moveTo(combat: Fight, round: number, turn: Turn | undefined, history: PastTurn[]): Promise<void> {
  requireReferee();
  await updatePaths(combat, {
    round,
    turn: round === 0 || !combat.turns.length ? null : Math.max(0, turn?.index ?? 0),
    [flagPath("pass")]: turn?.pass ?? 1,
    [flagPath("step")]: stepOf(combat) + 1,
    [flagPath("history")]: history.slice(-TURNS_KEPT),
  });
}

/** A pilot and their machine both take part, though they have one combatant. */
function actorsIn(combatants: Combatant.Implementation[]): string[] {
  return [
    ...new Set(combatants.flatMap((combatant) => [combatant.actor?.uuid ?? [], fighterAt(combatant)?.id ?? []].flat())),
  ];
}

/** Runs a bookkeeping command of the melee, such as `newMelee` or `join`, for some combatants. */
async function runMeleeCommand(
  request: ReceivedRequest,
  combat: Fight,
  kind: string,
  combatants: Combatant.Implementation[],
  number: number,
) {
  const round = { combat: combat.id ?? "", number };
  const ids = actorsIn(combatants);
  const command = makeCommand({ kind, targets: ids.map((id) => ({ id })) });
  const scene = combat.scene ?? viewedScene();
  const exchange = newExchange(command, request.sender.id ?? "", scene?.id ?? "", "public");
  if (ids.length) await openExchange(cardIdFor(request), { ...exchange, round });
}

/** Runs the automatic commands that are due at the start of this turn. */
async function runDueCommands(request: ReceivedRequest, combat: Fight): Promise<void> {
  const turn = { melee: combat.round, pass: passOf(combat), initiative: combat.combatant?.initiative ?? 0 };
  const scene = combat.scene ?? viewedScene();
  const rules = currentRulebook().commands.filter(({ dueAt }) => dueAt);
  for (const id of rules.length ? actorsIn(combat.turns) : []) {
    for (let run = 0; run < MOST_DUE_COMMANDS; run++) {
      const fighter = actorAt(id)?.fighter;
      const rule = fighter && rules.find((each) => each.dueAt?.(fighter, turn));
      if (!rule) break;
      const exchange = newExchange(
        makeCommand({ kind: rule.id, actor: id }),
        request.sender.id ?? "",
        scene?.id ?? "",
        "public",
      );
      await openExchange(foundry.utils.randomID(), exchange);
    }
  }
}

async function beginMelee(request: ReceivedRequest, combat: Fight, past: PastTurn): Promise<void> {
  const number = combat.round + 1;
  const scene = combat.scene ?? viewedScene();
  if (scene) await clearAreas(scene);
  await runMeleeCommand(
    request,
    combat,
    "newMelee",
    combat.turns.filter(({ isDefeated }) => !isDefeated),
    number,
  );
  const first = nextTurn(currentRulebook(), turnOrder(combat, number), MELEE_START);
  await moveTo(combat, number, first, [...historyOf(combat), { ...past, card: cardIdFor(request) }]);
  await runDueCommands(request, combat);
}

async function setActionsSpent(combatant: Combatant.Implementation, round: number, spent: number): Promise<void> {
  requireReferee();
  await updatePaths(combatant, { [combatantPath("melee.now.spent", round)]: Math.max(0, spent) });
}

async function advanceTurn(request: ReceivedRequest, combat: Fight, past: PastTurn, holding: boolean): Promise<void> {
  const combatant = combat.combatant;
  const fighter = combatant && !holding ? copy(fighterAt(combatant)) : undefined;
  const before = fighter?.melee?.now.spent;
  if (fighter) endTurn(fighter, past.pass);
  const used = fighter?.melee?.now.spent !== before;
  if (combatant && used) await setActionsSpent(combatant, combat.round, (before ?? 0) + 1);
  const next = nextTurn(currentRulebook(), turnOrder(combat), { pass: past.pass, index: combat.turn ?? -1 });
  if (!next) return beginMelee(request, combat, { ...past, used });
  await moveTo(combat, combat.round, next, [...historyOf(combat), { ...past, used }]);
  await runDueCommands(request, combat);
}

/** Goes back one turn, or to the previous melee's last turn, which also undoes this melee's upkeep and initiative. */
async function stepBack(combat: Fight, wholeMelee: boolean): Promise<void> {
  const history = [...historyOf(combat)];
  for (let past = history.pop(); past; past = history.pop()) {
    const combatant = combat.combatants.get(past.combatant);
    const spent = combatant && meleeOf(combatant, { combat: combat.id ?? "", number: past.round })?.now.spent;
    if (combatant && past.used) await setActionsSpent(combatant, past.round, (spent ?? 0) - 1);
    if (game.messages.has(past.card)) {
      const transaction = transactionFor(past.card);
      undoAll(transaction);
      await transaction.commit();
    }
    if (wholeMelee && !past.card && history.length) continue;
    const index = combat.turns.findIndex(({ id }) => id === past.combatant);
    return moveTo(combat, past.round, { pass: past.pass, index }, history);
  }
}

export async function handleTurnRequest(request: ReceivedRequest): Promise<void> {
  const { sender, body } = request;
  const combat = combatOf(request);
  if (body.step !== stepOf(combat)) return;
  const combatant = combat.combatant;
  const ownTurn = (body.move === "next" || body.move === "hold") && controls(sender, combatant?.actor?.uuid ?? "");
  if (!sender.isGM && !ownTurn) throw new RuleError("Refusal.NotYourTurn");
  const past = { round: combat.round, pass: passOf(combat), combatant: combatant?.id ?? "", used: false, card: "" };
  if (body.move === "back" || body.move === "previousMelee") return stepBack(combat, body.move === "previousMelee");
  if (body.move === "nextMelee" || !combat.started) return beginMelee(request, combat, past);
  if (body.move !== "start") return advanceTurn(request, combat, past, body.move === "hold");
}

/** Rolls for latecomers, or for anyone before the fight begins. Only a GM may roll again. */
export async function handleInitiativeRequest(request: ReceivedRequest): Promise<void> {
  const { sender, body } = request;
  const combat = combatOf(request);
  const combatants = listOf(body.combatants)
    .flatMap((id) => combat.combatants.get(textOf(id)) ?? [])
    .filter(({ actor, initiative }) => sender.isGM || (initiative === null && controls(sender, actor?.uuid ?? "")));
  const current = combat.combatant?.id;
  await runMeleeCommand(request, combat, "join", combatants, Math.max(1, combat.round));
  const index = combat.turns.findIndex(({ id }) => id === current);
  if (combat.started && index >= 0 && index !== combat.turn) await updatePaths(combat, { turn: index });
}
