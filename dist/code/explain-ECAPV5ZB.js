"use strict";const{a:s}=require("./chunk-FFTUTWTW.js");require("./chunk-32U236DL.js");const{a}=require("./chunk-2RLJK6UR.js");require("./chunk-SRZS4VRO.js");require("./chunk-3PBPEXLB.js");const{ka:$}=require("./chunk-B25UVYJZ.js");require("./chunk-64GSWJJH.js");require("./chunk-VF52ECG7.js");require("./chunk-YVZKFM32.js");require("./chunk-3NSG6Q7O.js");require("./chunk-G3JRHCMO.js");require("./chunk-4BLZKEVE.js");const{d,w:r}=require("./chunk-W6CZKIR6.js");var f=d($(),1);var p=({level:n,optional:e})=>e?"off by default":n;function c({id:n,level:e,onlyWaivers:t}){let i=e==="breaking"&&!t?["Set the approval label on the pull request, or pass --approved.","Bump the major version (the minor, below 1.0.0 or with versioning: minor)."]:[],o=e==="breaking"||e==="blocker"?["Add a waiver to .upgate.yaml: upgate waive --reason TEXT"]:[];return[...i,...o,`Give the rule another level in .upgate.yaml: rules: {${n}: ${e==="warning"?"note":"warning"}}`]}function m(n){let e=o=>s(o).replace(/^/gm,"  "),t=n.safely?`Without the break: ${n.safely.how}
${e(n.safely.example)}

`:"",i=[...n.level==="note"?[]:[n.fix],...c(n)].map(o=>`  - ${o}`).join(`
`);return`${n.id} (${p(n)}): ${n.title}

${n.why}

Example:
${e(n.example)}

${t}Ways out:
${i}
`}function l(n){let e=Math.max(...n.map(({id:t})=>t.length))+2;return n.map(t=>`${t.id.padEnd(e)}${p(t).padEnd(16)}${t.title}
`).join("")}function j(n){let e=a.find(t=>t.id===n);if(n!==void 0&&!e)throw new r(`Unknown rule ${n}; did you mean ${(0,f.closest)(n,a.map(t=>t.id))}?`);return process.stdout.write(e?m(e):l(a)),0}module.exports={explainCommand:j};
