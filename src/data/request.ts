import type { Visibility } from "../platform/visibility.ts";
import type { Command } from "../rules/engine/command.ts";
import type { Answer } from "../rules/engine/answers.ts";
import type { Correction } from "../rules/engine/play.ts";
import { FORMAT } from "../rules/shapes/common.ts";

/** One part of a card, as its sender last saw it. */
export interface PartRef {
  card: string;
  part: number;
  revision: number;
}

export type TurnMove = "start" | "next" | "hold" | "back" | "nextMelee" | "previousMelee";

/** Every request to the referee. None updates a document directly. `coreRules` is for the self-check. */
export type Request =
  | { op: "command"; command: Command; scene: string; visibility: Visibility; dice: Answer[][]; coreRules?: true }
  | (PartRef & { op: "answer"; choice: string; dice: Answer[] })
  | (PartRef & { op: "apply" | "undo" })
  | (PartRef & { op: "correct"; correction: Correction | null })
  | (PartRef & { op: "extend"; targets: string[] })
  | { op: "resolveAll" | "undoAll" | "redoAll"; card: string; revisions: number[] }
  | { op: "turn"; combat: string; step: number; move: TurnMove }
  | { op: "initiative"; combat: string; combatants: string[] };

export class RequestModel extends foundry.abstract.TypeDataModel<
  foundry.data.fields.DataSchema,
  foundry.abstract.Document.Any
> {
  static override defineSchema(): foundry.data.fields.DataSchema {
    const { NumberField, ObjectField } = foundry.data.fields;
    return {
      format: new NumberField({ required: true, nullable: false, integer: true, initial: FORMAT }),
      request: new ObjectField(),
      /** Why the request was refused. The referee sets this just before it deletes the request. */
      refusal: new ObjectField(),
    };
  }
}
