/** A piece of gear with stat rows, each written as `[stat, amount, the rest]`. */
export const charm = (...rows) => ({
  name: "Charm",
  type: "gear",
  system: {
    effects: Object.fromEntries(
      rows.map(([stat, amount, rest], index) => [`r${index}`, { kind: "stat", stat, amount, ...rest }]),
    ),
  },
});

export const against = (onlyWith) => ({ only: "against", onlyWith });
export const using = (onlyWith) => ({ only: "weapon", onlyWith });
export const ticked = (onlyWith) => ({ only: "ticked", onlyWith });
