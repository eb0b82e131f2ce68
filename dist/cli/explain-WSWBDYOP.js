import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
import{a as f}from"./chunk-3CVNUCC2.js";import{a as t}from"./chunk-YXOSBNZG.js";import"./chunk-B67TZ5F4.js";import"./chunk-ZQ7GPI72.js";import"./chunk-SQ7IEEHS.js";import"./chunk-R4K63KWE.js";import"./chunk-ILCRVXKA.js";import{a as r}from"./chunk-NFWJOGMS.js";import"./chunk-3HIMBNRM.js";import"./chunk-E35QTTSU.js";import"./chunk-YPGPZOKB.js";import"./chunk-TRW2YGDJ.js";import{d}from"./chunk-RQYLK2LB.js";var l=d(f(),1);var s={field:"The schema of a field",crd:"What differs from a CRD with one version, v1; null is no CRD",csv:"What differs from a plain ClusterServiceVersion of version 1.0.0",catalog:"The entries of a package's channels; the first channel is the default",kudo:"What differs from a plain KUDO package of operatorVersion 1.0.0 and appVersion 2.0.0",files:"Files, and then the files that change; $crd, $field, $csv and $kudo stand for a plain file of that kind",tagged:"The files of release v1.0.0, and then the files that change"};var i=({level:e,optional:n})=>n?"off by default":e,u=({example:[,e,n]})=>`before: ${e}
after:  ${n}`;function g({id:e,level:n,onlyWaivers:a}){let o=n==="breaking"&&!a?["Bump the major version (the minor, below 1.0.0).","Set the approval label on the pull request."]:[],c=n==="breaking"||n==="blocker"?[`Add a waiver to .upgate.yaml: waivers: [{rule: ${e}, subject: ..., reason: ...}]`]:[];return[...o,...c,`Give the rule another level in .upgate.yaml: rules: {${e}: ${n==="warning"?"note":"warning"}}`]}function p(e){let n=u(e).replace(/^/gm,"  "),a=[...e.level==="note"?[]:[e.fix],...g(e)].map(o=>`  - ${o}`).join(`
`);return`${e.id} (${i(e)})

${e.why}

Example. ${s[e.example[0]]}:
${n}

Ways out:
${a}
`}function m(e){return e.map(n=>`${n.id.padEnd(42)}${i(n)}
`).join("")}function P(e){let n=t.find(a=>a.id===e);if(e!==void 0&&!n)throw new r(`Unknown rule ${e}; did you mean ${(0,l.closest)(e,t.map(a=>a.id))}?`);return process.stdout.write(n?p(n):m(t)),0}export{P as explainCommand};
