import { isLentTo } from "./loans.ts";

/** A machine's token is its crew's to move, though the machine is not theirs. */
export class LeyfallToken extends TokenDocument {
  override get isOwner(): boolean {
    return super.isOwner || isLentTo(game.user, this.actor);
  }

  override canUserModify(...[user, action, data]: Parameters<TokenDocument["canUserModify"]>): boolean {
    return super.canUserModify(user, action, data) || (action === "update" && isLentTo(user, this.actor));
  }
}
