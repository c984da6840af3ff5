import { warn } from "../platform/notifications.ts";
import { ACTOR_SHAPES } from "../rules/shapes/actors.ts";
import { mapValues } from "../rules/shapes/fill.ts";
import { addFormat1Views } from "../rules/shapes/format-1-views.ts";
import { ITEM_SHAPES } from "../rules/shapes/items.ts";
import { isFromTheFuture, migrate, type Stored } from "../rules/shapes/migrate.ts";
import type { Spec } from "../rules/shapes/shape.ts";
import { schemaOf } from "./fields.ts";

/** An actor's or item's `system`. For typed access, read it through the document's `plain`. */
export class ShapedModel extends foundry.abstract.TypeDataModel<
  foundry.data.fields.DataSchema,
  foundry.abstract.Document.Any
> {
  /** Refuses to update data from a newer version, because saving would drop the fields that this one lacks. */
  protected override async _preUpdate(): Promise<boolean | undefined> {
    if (!isFromTheFuture(this)) return undefined;
    warn({ key: "Refusal.FromTheFuture", data: { name: String(foundry.utils.getProperty(this.parent, "name")) } });
    return false;
  }
}

function modelOf(shape: Spec, type: string): typeof ShapedModel {
  return class extends ShapedModel {
    static {
      addFormat1Views(this.prototype, type in ACTOR_SHAPES);
    }

    static override defineSchema(): foundry.data.fields.DataSchema {
      return schemaOf(shape.kind === "group" ? shape.fields : {});
    }

    static override migrateData(source: Stored): Stored {
      return migrate(source, type);
    }
  };
}

export const ACTOR_MODELS = mapValues<Spec, typeof ShapedModel>(ACTOR_SHAPES, modelOf);
export const ITEM_MODELS = mapValues<Spec, typeof ShapedModel>(ITEM_SHAPES, modelOf);
