import { cincinnati } from "./cincinnati/index.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { kudo } from "./kudo/index.ts";
import { olm } from "./olm/index.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [olm, kudo, cincinnati];
