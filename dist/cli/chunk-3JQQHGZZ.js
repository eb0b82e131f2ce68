import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
import{a as l,g as f}from"./chunk-3HIMBNRM.js";var p={new:"fill:#dafbe1,stroke:#1a7f37,color:#1f2328",stranded:"fill:#ffebe9,stroke:#cf222e,color:#1f2328,stroke-width:2px",folded:"fill:#f6f8fa,stroke:#8c959f,color:#57606a,stroke-dasharray:4 3"},$=({label:o,mark:e})=>e==="new"||e==="stranded"?`${o} (${e})`:o;function u({nodes:o,edges:e}){let i=e.flatMap(({isNew:r},t)=>r?[t]:[]);return`flowchart LR
${[...o.map(r=>`${r.id}["${f($(r))||" "}"]${r.mark?`:::${r.mark}`:""}`),...e.map(({from:r,to:t,kind:n,isNew:a})=>`${r} ${a?"==>":n==="replaces"||n==="update"?"-->":"-.->"}|${a?"new ":""}${n}| ${t}`),...Object.entries(p).filter(([r])=>o.some(t=>t.mark===r)).map(([r,t])=>`classDef ${r} ${t}`),...i.length>0?[`linkStyle ${i.join()} stroke:#1a7f37`]:[]].map(r=>`  ${r}
`).join("")}`}function d({title:o,nodes:e,edges:i}){let s=t=>JSON.stringify(l(t)),r=["rankdir=LR",...e.map(t=>`${t.id} [shape=box, label=${s($(t))}${t.mark==="stranded"?", color=red":""}]`),...i.map(({from:t,to:n,kind:a})=>`${t} -> ${n} [label=${s(a)}]`)];return`digraph ${s(o)} {
${r.map(t=>`  ${t};
`).join("")}}
`}function g({title:o,nodes:e,edges:i}){let s=new Map(e.map(({id:t,label:n})=>[t,n])),r=e.map(t=>{let n=i.filter(({from:a})=>a===t.id).map(({to:a,kind:c})=>`${s.get(a)} (${c})`);return`  ${$(t)}${n.length>0?` \u2192 ${n.join(", ")}`:""}`});return`${[o,...r].map(l).join(`
`)}
`}export{u as a,d as b,g as c};
