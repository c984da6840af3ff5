import type { LeyfallCombat } from "./apps/tracker/combat.ts";
import type { ExchangeModel } from "./data/exchange-model.ts";
import type { ShapedModel } from "./data/models.ts";
import type { RefusalModel, RequestModel } from "./data/request.ts";
import type { LeyfallActor } from "./documents/actor.ts";
import type { LeyfallItem } from "./documents/item.ts";
import type { ActorType, ItemType } from "./rules/fighter.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface DocumentClassConfig {
    Actor: typeof LeyfallActor;
    Item: typeof LeyfallItem;
    Combat: typeof LeyfallCombat;
  }

  interface ConfiguredActor<SubType extends Actor.SubType> {
    document: LeyfallActor<SubType>;
  }

  interface ConfiguredItem<SubType extends Item.SubType> {
    document: LeyfallItem<SubType>;
  }

  interface ConfiguredCombat<SubType extends Combat.SubType> {
    document: LeyfallCombat<SubType>;
  }

  interface DataModelConfig {
    Actor: Record<ActorType, typeof ShapedModel>;
    Item: Record<ItemType, typeof ShapedModel>;
    ChatMessage: {
      exchange: typeof ExchangeModel;
      check: typeof ExchangeModel;
      request: typeof RequestModel;
      refusal: typeof RefusalModel;
    };
  }
}
