import type { Installation } from "../install/installation.ts";
import type { Inventory } from "../install/inventory.ts";
import type { Manifest } from "../install/manifest.ts";
import type { Upgrade } from "../install/upgrade.ts";
import type { Change } from "../model/change.ts";
import type { Outcome } from "../model/comparison.ts";
import type { Finding } from "../model/finding.ts";
import type { Located } from "../model/stages.ts";

/** All that a change touches, for a check that looks across installations. */
export interface Touched {
  readonly change: Change;
  readonly upgrades: readonly Upgrade[];
  /** Loads the installations that hold other files, on both sides. */
  readonly inventory: Inventory;
  /** Puts another installation through the checks that look at one at a time. */
  checkUpgrade(upgrade: Upgrade): Finding[];
}

/** For a check that puts an installation through the others again. */
export interface Checking {
  readonly change: Change;
  /** What the other checks found in it. */
  readonly earlier: readonly Finding[];
  recheck(variant: Upgrade): Finding[];
}

/** A check has any of the five hooks. It is shown only objects of its `kinds`. */
export interface CheckDeclaration {
  readonly kinds: readonly string[] | "all";
  /** It also reads folders of examples and documentation, from which nobody upgrades. */
  readonly readsIllustrations?: true;
  /** It isn't run again for a chart's other values. */
  readonly isAboutDefaults?: true;
  /** One object, as the base installed it and as the head upgrades it. */
  objects?(before: Manifest, after: Manifest, upgrade: Upgrade): Iterable<Finding>;
  upgrade?(upgrade: Upgrade): Iterable<Finding>;
  /** As `upgrade`, after all other checks of the installation. */
  lastly?(upgrade: Upgrade, checking: Checking): Iterable<Finding>;
  /** Once, for all installations together. It may say itself where a finding lies, and whose it is. */
  repository?(touched: Touched): Iterable<Finding | Located>;
  /** For files that no installation holds, such as Go. It also says what it compared, and what it couldn't. */
  otherFiles?(touched: Touched): Iterable<Outcome>;
}

export interface Check extends CheckDeclaration {
  reads(kind: string, installation: Pick<Installation, "isIllustration">): boolean;
}

export function defineCheck(declaration: CheckDeclaration): Check {
  const { kinds, readsIllustrations = false } = declaration;
  return {
    ...declaration,
    reads: (kind, { isIllustration }) =>
      (readsIllustrations || !isIllustration) && (kinds === "all" || kinds.includes(kind)),
  };
}
