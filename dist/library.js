import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
import{d as r,e as t}from"./shared/chunk-WMMMNRTP.js";import"./shared/chunk-OQ7AMSYF.js";import"./shared/chunk-BQ7CEPLC.js";import"./shared/chunk-LQRTWXZZ.js";import{e}from"./shared/chunk-3F2ROIJJ.js";export{e as UsageError,r as check,t as diff};
