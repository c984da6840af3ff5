import { parseDice } from "../rules/dice/parse.ts";
import { mapValues } from "../rules/shapes/fill.ts";
import type { Fields, Spec } from "../rules/shapes/shape.ts";

type DataField = foundry.data.fields.DataField.Any;

/** Foundry's schema for the fields of one of the core's shapes. */
export function schemaOf(fields: Fields): foundry.data.fields.DataSchema {
  return mapValues(fields, fieldOf);
}

function fieldOf(spec: Spec): DataField {
  const { fields } = foundry.data;
  const always = { required: true, nullable: false };
  switch (spec.kind) {
    case "number": {
      const { initial, integer, min, max } = spec;
      return new fields.NumberField({ required: true, nullable: initial === null, initial, integer, min, max });
    }
    case "flag":
      return new fields.BooleanField({ ...always, initial: spec.initial });
    case "text":
      return textField(spec);
    case "group":
      return new fields.SchemaField(schemaOf(spec.fields));
    // Foundry's own field for these needs the kind in every update. `migrate` completes and checks the object.
    case "variants":
      return new fields.ObjectField();
    case "list":
      return new fields.ArrayField(fieldOf(spec.of));
    case "rows":
      return new fields.TypedObjectField(fieldOf(spec.of));
  }
}

function textField({ initial, choices, format }: Extract<Spec, { kind: "text" }>): DataField {
  const { fields } = foundry.data;
  const options = { required: true, nullable: false, initial };
  if (format === "html") return new fields.HTMLField({ ...options, blank: true });
  if (choices) return new fields.StringField({ ...options, blank: choices.includes(""), choices: [...choices] });
  if (format !== "dice") return new fields.StringField({ ...options, blank: true });
  return new fields.StringField({
    ...options,
    blank: !initial,
    validate: (dice: unknown) => !dice || !!parseDice(String(dice)),
  });
}
