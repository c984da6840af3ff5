import type { StartUp, Tool } from "../feature.ts";

const tool = (place: Tool["place"]): Tool => ({
  id: "import",
  place,
  label: "Import.Title",
  icon: "fa-solid fa-paste",
  run: async () => (await import("./window.ts")).openImport(),
});

export const importing: StartUp = {
  tools: [
    tool("actors"),
    tool("items"),
    {
      id: "export",
      place: "items",
      label: "Import.Export.Open",
      icon: "fa-solid fa-file-csv",
      run: async () => (await import("./export.ts")).askToExport(),
    },
  ],
  init() {
    Hooks.on("createToken", async (token, _options, userId) => {
      if (userId === game.user.id && !token.actorLink) await (await import("./token-dice.ts")).rollTokenDice(token);
    });
  },
};
