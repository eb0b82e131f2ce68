import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
import{d as r,e as t}from"./shared/chunk-77IQD5BT.js";import"./shared/chunk-5LBWGOZK.js";import"./shared/chunk-POKHGWXZ.js";import"./shared/chunk-EH7HLB2R.js";import{e}from"./shared/chunk-BONPGQMC.js";export{e as UsageError,r as check,t as diff};
