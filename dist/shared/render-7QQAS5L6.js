import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
import{a,b,c}from"./chunk-T4XD7L56.js";import"./chunk-C5GB5FE5.js";import"./chunk-BRM5RNQM.js";import"./chunk-YVRGSSSG.js";import"./chunk-LQRTWXZZ.js";import"./chunk-RZFWV7RH.js";import"./chunk-3F2ROIJJ.js";export{b as renderChart,c as renderLoose,a as versionSatisfies};
