import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
import{a,b,c}from"./chunk-LOAT4OQ2.js";import"./chunk-UH5B6ADQ.js";import"./chunk-XYBVXUWE.js";import"./chunk-ROKQG375.js";import"./chunk-EH7HLB2R.js";import"./chunk-RZFWV7RH.js";import"./chunk-BONPGQMC.js";export{b as renderChart,c as renderLoose,a as versionSatisfies};
