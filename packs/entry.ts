import type { ActorSystem, ActorType, ItemSystem, ItemType } from "../src/rules/fighter.ts";

type Sketch<Data> = Data extends unknown[]
  ? Data
  : Data extends object
    ? { [Key in keyof Data]?: Sketch<Data[Key]> }
    : Data;

interface Named {
  /** Unique in its pack. The document's id is made from it, so a new name is a new document. */
  name: string;
  /** A name from the game-icons set. */
  icon: string;
}

/** A compendium entry, giving only the fields that differ from the defaults. */
export type PackItem<Type extends ItemType = ItemType> = {
  [Each in Type]: Named & { type: Each; system: Sketch<ItemSystem<Each>> };
}[Type];

export type PackActor<Type extends ActorType = ActorType> = {
  [Each in Type]: Named & { type: Each; system: Sketch<ActorSystem<Each>>; items: PackItem[] };
}[Type] & {
  /** Its token's width and height, if that is more than one square. */
  squares?: number;
};
