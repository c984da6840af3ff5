import { t } from "../../platform/localize.ts";
import { MOST_FIGHTERS, RUN_FIELDS, TARGETING, WEAPONRY } from "../../simulation/scenario.ts";
import type { Result, Share } from "../../simulation/simulate.ts";
import { formatNumber, interval, percent, sampleLines, sideName } from "../../simulation/format.ts";
import type { Setup } from "./setup.ts";

export const NUMBERS = ["distance", "spacing", "fights", "seed", "melees"] as const;

/** The length chart's height, in its own units. Its bars are 1 wide. */
const TALLEST = 40;
const FEWEST_COLUMNS = 6;
const MOST_LABELS = 12;

function select(name: string, value: string, choices: { id: string; name: string }[]) {
  const options = choices.map((choice) => ({ ...choice, picked: choice.id === value }));
  return { name, label: t(`Simulator.Field.${name}`), options };
}

export function setupView(setup: Setup) {
  const tactic = (name: string, value: string, ids: readonly string[]) =>
    select(
      name,
      value,
      ids.map((id) => ({ id, name: t(`Simulator.${name}.${id}`) })),
    );
  const variants = setup.variants();
  return {
    most: MOST_FIGHTERS,
    sides: setup.sides.map(({ name, members, targets, weapons }, team) => ({
      name,
      label: t("Simulator.SideName", { number: team + 1 }),
      members: members.map(({ actor: { name, system }, count }) => ({
        name,
        count,
        aboard: members.some(({ actor }) => actor.id === system.aboard.machine),
        labels: {
          count: t("Simulator.Count", { name }),
          swap: t("Simulator.Swap", { name }),
          remove: t("Simulator.Remove", { name }),
        },
      })),
      selects: [tactic("targets", targets, TARGETING), tactic("weapons", weapons, WEAPONRY)],
    })),
    numbers: NUMBERS.map((name) => ({
      ...RUN_FIELDS[name],
      name,
      label: t(`Simulator.Field.${name}`),
      value: setup.run[name],
    })),
    selects: [
      select("rules", setup.picked.rules, variants),
      select("compare", setup.picked.compare, [{ id: "", name: t("Simulator.NoComparison") }, ...variants]),
    ],
  };
}

function shareBar(share: Share, hint = "") {
  const [width, low, high] = [share.chance, share.low, share.high].map((value) => (value * 100).toFixed(1));
  return { width, whisker: { low, high }, text: percent(share.chance), hint };
}

/** The bar charts: a row for each side or fighter, with a bar for each set of rules. */
function chartsOf(results: Result[], { sides, fighters }: Result) {
  const winsOf = (pick: (result: Result) => Share | undefined) =>
    results.flatMap((result) => pick(result) ?? []).map((share) => shareBar(share, interval(share)));
  const wins = sides.map(({ name }, side) => ({
    side,
    label: sideName(name, side),
    bars: winsOf((result) => result.sides[side]?.wins),
  }));
  if (results.some(({ undecided }) => undecided.chance > 0)) {
    wins.push({ side: 2, label: t("Simulator.Undecided"), bars: winsOf(({ undecided }) => undecided) });
  }
  const people = fighters.map(({ name, side }, index) => ({
    side,
    label: name,
    fates: results.flatMap((result) => result.fighters[index] ?? []),
  }));
  const most = Math.max(...people.flatMap(({ fates }) => fates.map(({ rounds }) => rounds)));
  const down = people.map(({ fates, ...row }) => ({
    ...row,
    bars: fates.map(({ down, dead }) => shareBar(down, t("Simulator.Dead", { chance: percent(dead.chance) }))),
  }));
  const fired = people
    .filter(({ fates }) => fates.some(({ rounds }) => rounds > 0))
    .map(({ fates, ...row }) => ({
      ...row,
      bars: fates.map(({ rounds }) => ({ width: (100 * rounds) / most, text: formatNumber(rounds) })),
    }));
  return [
    { id: "wins", title: t("Simulator.Wins"), rows: wins },
    { id: "down", title: t("Simulator.Down"), rows: down },
    { id: "ammunition", title: t("Simulator.Ammunition"), rows: fired },
  ].filter(({ rows }) => rows.length);
}

/** A chart of fight lengths for each set of rules, all on one scale so that they can be compared. */
function lengthsOf(results: Result[]) {
  const columns = Math.max(FEWEST_COLUMNS, ...results.map(({ melees }) => melees.counts.length));
  const most = Math.max(...results.flatMap(({ melees }) => melees.counts));
  const every = Math.ceil(columns / MOST_LABELS);
  return results.map(({ melees: { mean, counts }, fights }) => {
    const bars = Array.from({ length: columns }, (_, index) => {
      const count = counts[index] ?? 0;
      const height = (TALLEST * count) / most;
      const title = t("Simulator.LengthBar", { melees: index + 1, chance: percent(count / fights) });
      return { x: index + 0.08, y: TALLEST - height, height, title, count, label: index % every ? "" : index + 1 };
    });
    const summary = bars.flatMap(({ count, title }) => (count ? title : [])).join(", ");
    return {
      caption: t("Simulator.Length", { mean: formatNumber(mean) }),
      box: `0 0 ${columns} ${TALLEST}`,
      bars,
      summary,
    };
  });
}

export function resultsView(results: Result[], seed: number) {
  const [first] = results;
  return (
    first && {
      ran: t("Simulator.Ran", { count: first.fights, seed }),
      names: results.map(({ rules }) => rules),
      charts: chartsOf(results, first),
      lengths: lengthsOf(results),
      samples: results.map((result) => ({ rules: results.length > 1 && result.rules, lines: sampleLines(result) })),
    }
  );
}
